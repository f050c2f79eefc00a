//! Where an agent might go.

use surefoot as sf;
use surefoot::{AgentId, Vec3};

use crate::js::{List, Point, Vector, choices, input, output};

choices! {
    /// Whether the threats may see a place: it does not matter; none of them may; or at least one must.
    Cover { Any, Hidden, Visible }
}

input! {
    whole
    /// What `places` looks for. A place's score is the sum of its measures times their weights.
    PlaceQuery => sf::PlaceQuery;
    needs {
        /// The furthest that the agent would walk, up to 500 m.
        range: f32,
    }
    takes {
        /// Only places within `radius` of this count.
        around: Point,
        /// Default: the range.
        radius: f32,
        /// Only places at least this far in a straight line from the nearest threat, or else from the agent.
        nearest: f32,
        /// Likewise, at most. Default: twice the range.
        furthest: f32,
        /// One more candidate. Give it the last choice, so that the agent does not dither.
        favourite: Point,
        /// What is added to its score.
        favourite_bonus: f32,
        /// How many of the best to give. Default 1.
        count: u32,
    }
    makes {
        let mut query = sf::PlaceQuery::new(range);
        let pair = |point: Option<Vec3>, number: f32| point.map(|point| (point, number));
        query.around = pair(around, radius.unwrap_or(range));
        query.favourite = pair(favourite, favourite_bonus.unwrap_or_default());
        query.distance_band = nearest.or(furthest).map(|_| (nearest.unwrap_or(0.0), furthest.unwrap_or(2.0 * range)));
        query.count = count.map_or(query.count, |count| count as usize);
        query
    };
    sets {
        /// Whom to keep from. The nearest six count.
        threats: List<AgentId>,
        cover: sf::Cover,
        /// Between candidates. Default: 1/8 of the range or radius.
        spacing: f32,
        /// A threat that has to walk further counts as this far. Default: the range.
        safe_distance: f32,
        /// Default -1, so that the nearest wins.
        distance_weight: f32,
        /// Default 0.
        threat_distance_weight: f32,
        /// Default 0.
        room_weight: f32,
        /// Default -3.
        risk_weight: f32,
    }
}

output! {
    /// A place that an agent can walk to.
    Place(place: sf::Place) {
        position: Vector = place.position,
        /// How far the agent has to walk.
        distance: f32 = place.distance,
        /// How far the nearest threat has to walk, but no more than the safe distance.
        threat_distance: f32 = place.threat_distance,
        /// Room to escape, from 0 to 1.
        room: f32 = place.room,
        /// By how much the agent's lead over a threat falls below 4 m on the way there.
        risk: f32 = place.risk,
        /// Higher is better.
        score: f32 = place.score,
    }
}
