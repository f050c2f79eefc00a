//! What an agent does on noticing another, and its senses.

use std::mem::MaybeUninit;

use surefoot::{Chase, Flee, Noise, Reaction, Sight, Team, Watch};

use crate::boundary::*;

/// How far and how wide an agent sees. Solids hide what is behind them; other agents do not.
/// It will not grow: what else there is to say of sight goes into `SurefootSenses`, and into the settings that hold it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootSight {
    pub range: f32,
    /// The whole angle round its facing, up to 360.
    pub field_of_view: f32,
}

impl SurefootSight {
    fn read(self, sees_through_walls: u32) -> Sight {
        let mut sight = Sight::new(self.range).with_field_of_view(self.field_of_view);
        sight.sees_through_walls = sees_through_walls != 0;
        sight
    }
}

/// All that there is to how an agent notices others.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootSenses {
    pub sight: SurefootSight,
    /// Unless 0, nothing hides a target.
    pub sees_through_walls: u32,
    pub reserved: [u32; 9],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_senses_default() -> SurefootSenses {
    let sight = Watch::new(SurefootAgentId::default().into()).sight.into();
    SurefootSenses { sight, sees_through_walls: 0, reserved: Default::default() }
}

fn read_senses(senses: Option<&SurefootSenses>) -> Outcome<Sight> {
    let senses = required("senses", senses)?;
    check_reserved("senses", &senses.reserved).map(|()| senses.sight.read(senses.sees_through_walls))
}

impl From<Sight> for SurefootSight {
    fn from(Sight { range, field_of_view, .. }: Sight) -> Self {
        Self { range, field_of_view }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootChase {
    /// For noticing.
    pub sight: SurefootSight,
    /// Once it has noticed the target, it sees it this far, all round.
    pub lose_distance: f32,
    /// On foot.
    pub stop_distance: f32,
    /// Seconds from losing the target to giving up.
    pub search_time: f32,
    /// Unless 0, nothing hides a target.
    pub sees_through_walls: u32,
    /// Unless 0, it gives up this far on foot from where the chase began.
    pub leash: f32,
    /// Unless 0, it tells the chasers of its own team within this walking distance of a target that it notices.
    pub alert_distance: f32,
    /// Unless 0, it backs off from a target that is nearer, and stands where it can see it.
    pub keep_distance: f32,
    pub reserved: [u32; 3],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_chase_default() -> SurefootChase {
    let Chase { sight, lose_distance, stop_distance, search_time, .. } = Chase::new(SurefootAgentId::default().into());
    SurefootChase {
        sight: sight.into(),
        lose_distance,
        stop_distance,
        search_time,
        sees_through_walls: 0,
        leash: 0.0,
        alert_distance: 0.0,
        keep_distance: 0.0,
        reserved: Default::default(),
    }
}

fn set_chase(
    world: SurefootWorld,
    agent: SurefootAgentId,
    chase: Chase,
    settings: Option<&SurefootChase>,
) -> SurefootResult {
    world.change(|world| {
        let settings = settings.copied().unwrap_or(surefoot_chase_default());
        check_reserved("settings", &settings.reserved)?;
        let mut chase = chase.with_sight(settings.sight.read(settings.sees_through_walls));
        (chase.lose_distance, chase.stop_distance) = (settings.lose_distance, settings.stop_distance);
        [chase.leash, chase.alert_distance, chase.keep_distance] =
            [settings.leash, settings.alert_distance, settings.keep_distance].map(unless_zero);
        Ok(world.set_reaction(agent.into(), chase.with_search_time(settings.search_time))?)
    })
}

/// Has an agent run at a target whenever it sees it, and search when it loses it.
///
/// An agent has one reaction at most. That interrupts its order, which then resumes.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_chase(
    world: SurefootWorld,
    agent: SurefootAgentId,
    target: SurefootAgentId,
    settings: Option<&SurefootChase>,
) -> SurefootResult {
    set_chase(world, agent, Chase::new(target.into()), settings)
}

/// Has an agent chase the nearest member of a team that it sees.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_chase_team(
    world: SurefootWorld,
    agent: SurefootAgentId,
    team: u32,
    settings: Option<&SurefootChase>,
) -> SurefootResult {
    set_chase(world, agent, Chase::team_members(Team(team)), settings)
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootFlee {
    /// For noticing.
    pub sight: SurefootSight,
    /// How far it wants each threat to have to walk, up to 250.
    pub safe_distance: f32,
    /// Seconds for which that must hold before it goes back to its order.
    pub calm_time: f32,
    /// Unless 0, nothing hides a threat.
    pub sees_through_walls: u32,
    /// Unless 0, every member of `team` is a threat too, and there need be no others.
    pub flees_team: u32,
    pub team: u32,
    pub reserved: [u32; 5],
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_flee_default() -> SurefootFlee {
    let Flee { sight, safe_distance, calm_time, .. } = Flee::new(SurefootAgentId::default().into());
    SurefootFlee {
        sight: sight.into(),
        safe_distance,
        calm_time,
        sees_through_walls: 0,
        flees_team: 0,
        team: 0,
        reserved: Default::default(),
    }
}

/// Has an agent run from the threats that it sees or hears.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_flee(
    world: SurefootWorld,
    agent: SurefootAgentId,
    threats: *const SurefootAgentId,
    threat_count: usize,
    settings: Option<&SurefootFlee>,
) -> SurefootResult {
    world.change(|world| {
        let SurefootFlee { sight, safe_distance, calm_time, sees_through_walls, flees_team, team, reserved } =
            settings.copied().unwrap_or(surefoot_flee_default());
        check_reserved("settings", &reserved)?;
        let mut flee = Flee::team_members(Team(team)).with_sight(sight.read(sees_through_walls));
        flee.team = flee.team.filter(|_| flees_team != 0);
        flee.threats = unsafe { list("threats", threats, threat_count) }?;
        Ok(world.set_reaction(agent.into(), flee.with_safe_distance(safe_distance).with_calm_time(calm_time))?)
    })
}

/// Has an agent only notice and remember its targets, for a behaviour of your own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_watch(
    world: SurefootWorld,
    agent: SurefootAgentId,
    targets: *const SurefootAgentId,
    target_count: usize,
    sight: SurefootSight,
) -> SurefootResult {
    let senses = SurefootSenses { sight, ..surefoot_senses_default() };
    unsafe { surefoot_watch_with(world, agent, targets, target_count, Some(&senses)) }
}

/// Like `surefoot_watch`, with all its senses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_watch_with(
    world: SurefootWorld,
    agent: SurefootAgentId,
    targets: *const SurefootAgentId,
    target_count: usize,
    senses: Option<&SurefootSenses>,
) -> SurefootResult {
    world.change(|world| {
        let mut watch = Watch::new(agent.into()).with_sight(read_senses(senses)?);
        watch.targets = unsafe { list("targets", targets, target_count) }?;
        Ok(world.set_reaction(agent.into(), watch)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn surefoot_clear_reaction(world: SurefootWorld, agent: SurefootAgentId) -> SurefootResult {
    world.change(|world| Ok(world.set_reaction(agent.into(), Reaction::None)?))
}

/// Whether `watcher` sees `target` now.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_can_see(
    world: SurefootWorld,
    watcher: SurefootAgentId,
    target: SurefootAgentId,
    sight: SurefootSight,
    can_see: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    surefoot_can_see_with(world, watcher, target, Some(&SurefootSenses { sight, ..surefoot_senses_default() }), can_see)
}

/// Like `surefoot_can_see`, with all its senses.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_can_see_with(
    world: SurefootWorld,
    watcher: SurefootAgentId,
    target: SurefootAgentId,
    senses: Option<&SurefootSenses>,
    can_see: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        give("can_see", can_see, || Ok(world.can_see(watcher.into(), target.into(), read_senses(senses)?)?))
    })
}

/// What an agent remembers of another.
#[repr(C)]
pub struct SurefootSighting {
    pub position: SurefootVec3,
    pub velocity: SurefootVec3,
    /// Seconds since then. 0 while it is in sight.
    pub age: f32,
    pub reserved: [u32; 3],
}

/// What `watcher` remembers of a target of its reaction. Wherever a call sets `found`, it writes its answer only if so.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_last_seen(
    world: SurefootWorld,
    watcher: SurefootAgentId,
    target: SurefootAgentId,
    sighting: Option<&mut MaybeUninit<SurefootSighting>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> SurefootResult {
    world.read(|world| {
        let seen = world.last_seen(watcher.into(), target.into())?.map(|seen| SurefootSighting {
            position: seen.position.into(),
            velocity: seen.velocity.into(),
            age: seen.age,
            reserved: Default::default(),
        });
        answer(("sighting", sighting), found, seen)
    })
}

/// In the next step, everyone within `range` on foot hears it. `source` is who made it, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_make_noise(
    world: SurefootWorld,
    position: SurefootVec3,
    range: f32,
    source: SurefootAgentId,
) -> SurefootResult {
    world.change(|world| {
        let noise = Noise::new(position.into(), range);
        Ok(world.make_noise(if source.bits == 0 { noise } else { noise.by(source.into()) })?)
    })
}
