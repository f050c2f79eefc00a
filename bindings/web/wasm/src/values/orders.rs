//! What an agent can be told to do.

use surefoot as sf;
use surefoot::Vec2;

use crate::js::{List, Point, choices, input, union};

union! {
    /// What an agent is told to do.
    Order {
        "idle": Idle, "goTo": GoTo, "route": Route, "drive": Drive,
        "follow": Follow, "patrol": Patrol, "wander": Wander, "approach": Approach,
    }
}

input! {
    Idle => sf::Order;
    tag r#type: "'idle'";
    makes sf::Order::Idle;
}

input! {
    /// With no way there it goes to the nearest reachable place, and waits.
    GoTo => sf::Order;
    tag r#type: "'goTo'";
    needs { goal: Point, }
    makes sf::Order::GoTo(goal);
}

input! {
    Route => sf::Order;
    tag r#type: "'route'";
    needs { goals: List<Point>, }
    makes sf::Order::Route(goals);
}

input! {
    /// Stick input: a wanted velocity in m/s, with collision and gravity but no planning.
    Drive => sf::Order;
    tag r#type: "'drive'";
    needs { x: f32, z: f32, }
    makes sf::Order::Drive(Vec2::new(x, z));
}

input! {
    whole
    /// A slot in a formation, in the frame of the leader's travel: +Z is ahead, and +X to the left.
    Offset => Vec2;
    needs { x: f32, z: f32, }
    makes Vec2::new(x, z);
}

input! {
    /// Keeps another agent company, or a marker. The distances are on foot.
    Follow => sf::Follow;
    tag r#type: "'follow'";
    needs { target: sf::AgentId, }
    makes sf::Follow::new(target);
    sets {
        /// Default 1.5.
        stop_distance: f32,
        /// It sets off beyond this. Default 2.5.
        start_distance: f32,
        /// Within this it goes at half speed, unless the target is faster. Default 4.
        walk_distance: f32,
        #[tsify(type = "Offset")]
        offset: Vec2,
    }
}

choices! { PatrolOrder { Loop, Random } }

input! {
    /// Goes from point to point for ever.
    Patrol => sf::Patrol;
    tag r#type: "'patrol'";
    needs { points: List<Point>, }
    makes sf::Patrol::new(points);
    sets {
        /// Default: a loop.
        order: sf::PatrolOrder,
        /// Seconds at each place. Default 0.
        wait: f32,
        /// The share of its top speed at which it goes. Default 1.
        pace: f32,
    }
}

input! {
    /// Roams round the place where the order is given.
    Wander => sf::Wander;
    tag r#type: "'wander'";
    needs { radius: f32, }
    makes sf::Wander::new(radius);
    sets {
        /// Seconds at each place. Default 0.
        wait: f32,
        /// The share of its top speed at which it goes. Default 1.
        pace: f32,
    }
}

input! {
    /// Goes to something such as a chest, stops short on the nearest side, and faces it.
    Approach => sf::Approach;
    tag r#type: "'approach'";
    needs { point: Point, stop_distance: f32, }
    makes sf::Approach::new(point, stop_distance);
}
