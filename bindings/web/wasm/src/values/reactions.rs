//! What an agent does on noticing another, and its senses.

use surefoot as sf;
use surefoot::{AgentId, Team};
use wasm_bindgen::JsValue;

use crate::js::{List, Thrown, Vector, input, output, union};

union! {
    /// What an agent does on noticing another. It interrupts the order, which then resumes.
    Reaction { "watch": Watch, "chase": Chase, "flee": Flee }
}

input! {
    whole
    /// Solids hide what is behind them; other agents do not.
    Sight => sf::Sight;
    needs { range: f32, }
    makes sf::Sight::new(range);
    sets {
        /// The whole angle, in degrees. Default 360.
        field_of_view: f32,
        /// Nothing hides a target.
        sees_through_walls: bool,
    }
}

input! {
    /// Only notices and remembers.
    Watch => sf::Watch;
    tag r#type: "'watch'";
    needs { targets: List<AgentId>, }
    makes {
        let mut watch = sf::Watch::new(AgentId::default());
        watch.targets = targets;
        watch
    };
    sets {
        /// Default: 10 m, all round.
        sight: sf::Sight,
    }
}

input! {
    /// Runs at a target that it sees, and searches for one that it has lost. It needs a `target` or a `team`.
    Chase => sf::Chase;
    tag r#type: "'chase'";
    takes {
        target: AgentId,
        /// It picks the nearest member that it sees.
        team: Team,
    }
    makes match (team, target) {
        (Some(team), _) => sf::Chase::team_members(team),
        (None, Some(target)) => sf::Chase::new(target),
        (None, None) => return Err(Thrown::mismatch("target", &JsValue::UNDEFINED, "an id")),
    };
    sets {
        /// For noticing. Default: 10 m, all round.
        sight: sf::Sight,
        /// Once it has noticed the target, it sees it this far, all round. Default 15.
        lose_distance: f32,
        /// Default 2.
        stop_distance: f32,
        /// Seconds from losing the target to giving up. Default 5.
        search_time: f32,
        /// It gives up this far on foot from where the chase began.
        leash: f32,
        /// On noticing a target, it tells the chasers of its own team within this walking distance.
        alert_distance: f32,
        /// It backs off from a target that is nearer, and stands where it can see it, as an archer does.
        keep_distance: f32,
    }
}

input! {
    /// Runs from the threats that it sees or hears.
    Flee => sf::Flee;
    tag r#type: "'flee'";
    needs {
        /// It may be empty if there is a `team`.
        threats: List<AgentId>,
    }
    makes {
        let mut flee = sf::Flee::new(AgentId::default());
        flee.threats = threats;
        flee
    };
    sets {
        /// Every member of this is a threat too.
        team: Team,
        /// Default: 8 m, all round.
        sight: sf::Sight,
        /// How far it wants each threat to have to walk. Default 15.
        safe_distance: f32,
        /// Seconds for which that must hold before it goes back to its order. Default 10.
        calm_time: f32,
    }
}

output! {
    /// What an agent remembers of another.
    Sighting(seen: sf::Sighting) {
        position: Vector = seen.position,
        velocity: Vector = seen.velocity,
        /// In seconds. 0 while it is in sight.
        age: f32 = seen.age,
    }
}
