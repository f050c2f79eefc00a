//! The node that runs it all.

mod drawing;

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::node::InternalMode;
use godot::classes::{EditorInterface, Engine, MeshInstance3D};
use godot::prelude::*;
use surefoot::{Budget, Level, Noise, World};

use crate::convert::{report, vec3};
use crate::nodes::SurefootBody;
use crate::sync::{Signal, Simulation, Streamer, descendants};

/// After the scripts that move players and give orders.
const PHYSICS_PRIORITY: i32 = 100;

/// Bakes navmeshes from the scene's collision shapes, and moves each `SurefootAgent3D`.
///
/// Have one in a scene, anywhere. It takes every `StaticBody3D`, `GridMap` and CSG tree with collision on its layers,
/// and each `AnimatableBody3D` as a platform. It bakes in the first physics frame. Later it takes in what comes, goes
/// or moves, and mends the navmeshes over a few frames. In the editor it draws the navmesh.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurefootWorld3D {
    /// The layers whose shapes are the level. This and the next five are read when it starts.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    pub collision_mask: u32,
    /// Downward.
    #[export(range = (0.1, 60.0, 0.01, or_greater, suffix = "m/s²"))]
    #[init(val = 9.81)]
    pub gravity: f32,
    /// The bake finds jumps and drops.
    #[export]
    #[init(val = true)]
    pub auto_links: bool,
    /// The bake takes four or more stacked bars for a ladder.
    #[export]
    pub detect_ladders: bool,
    /// For the choices of patrols and wanderers.
    #[export]
    pub seed: u32,
    /// How many polygons the searches for paths may look at in one step. What does not fit waits for the next.
    #[export]
    #[init(val = Budget::default().search)]
    pub search_budget: u32,
    /// It steps in each physics frame. Turn it off to call `step` yourself.
    #[export]
    #[init(val = true)]
    pub auto_step: bool,
    #[export_group(name = "Drawing", prefix = "draw_")]
    /// It bakes again after each edit, so turn it off in a large level.
    #[export]
    #[init(val = true)]
    pub draw_in_editor: bool,
    /// For debugging.
    #[export]
    pub draw_in_game: bool,
    /// Whose navmesh is drawn. With none, that of the default body.
    #[export]
    pub draw_body: Option<Gd<SurefootBody>>,
    #[export_group(name = "Open world", prefix = "chunk_")]
    /// The `chunks.index` that `surefoot bake --chunk-size` wrote, with its chunks beside it. Keep their ground out of
    /// the `collision_mask`.
    #[export(file = "*.index")]
    pub chunk_index: GString,
    /// Chunks this near to an agent that `loads_chunks` are kept loaded.
    #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 200.0)]
    pub chunk_radius: f32,
    simulation: Option<Simulation>,
    /// The nodes to take in before the next step. The scene tree adds to it at any time.
    pending: Rc<RefCell<Vec<InstanceId>>>,
    picture: Option<Gd<MeshInstance3D>>,
    is_picture_stale: bool,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SurefootWorld3D {
    fn ready(&mut self) {
        self.is_picture_stale = true;
        let (this, pending) = (self.to_gd(), Rc::clone(&self.pending));
        if Engine::singleton().is_editor_hint() {
            // Each edit is an action that can be undone.
            if let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo() {
                for signal in ["history_changed", "version_changed"] {
                    let (pending, id) = (Rc::clone(&pending), this.instance_id());
                    history.connect(signal, &this.linked_callable("edited", move |_| pending.borrow_mut().push(id)));
                }
            }
            return;
        }
        self.base_mut().set_physics_process_priority(PHYSICS_PRIORITY);
        for signal in ["node_added", "node_removed"] {
            let pending = Rc::clone(&pending);
            let note = move |arguments: &[&Variant]| pending.borrow_mut().extend(affected(&arguments[0].to()));
            this.get_tree().connect(signal, &this.linked_callable("note", note));
        }
    }

    fn exit_tree(&mut self) {
        self.simulation = None;
    }

    fn physics_process(&mut self, seconds: f32) {
        if Engine::singleton().is_editor_hint() {
            self.preview();
        } else if self.auto_step {
            self.step(seconds);
        }
    }
}

/// A body is taken in again when its shapes come or go, or what makes it a machine.
fn affected(node: &Gd<Node>) -> impl Iterator<Item = InstanceId> + use<> {
    let is_of_body = ["CollisionShape3D", "CollisionPolygon3D", "SurefootPlatform3D", "SurefootDoor3D"]
        .iter()
        .any(|&class| node.is_class(class));
    node.get_parent().filter(|_| is_of_body).map(|body| body.instance_id()).into_iter().chain([node.instance_id()])
}

#[godot_api]
impl SurefootWorld3D {
    /// Moves the agents and the machines on, and emits the agents' signals.
    #[func]
    fn step(&mut self, seconds: f32) {
        let this = self.to_gd();
        let Some(simulation) = self.running() else { return };
        let was_behind = !simulation.state.borrow().world.is_up_to_date();
        let signals = simulation.step(seconds, &this);
        self.is_picture_stale |= was_behind || !self.draw_in_game;
        self.draw(self.draw_in_game);
        // A listener may call this node.
        let _unbound = self.base_mut();
        signals.into_iter().for_each(Signal::emit);
    }

    /// Takes in a node and all below it again, after a change to their shapes, cells, layers or machines. One that has
    /// only moved needs no call, but is noticed sooner with one.
    #[func]
    fn refresh(&self, node: Gd<Node>) {
        self.pending.borrow_mut().extend(descendants(node));
    }

    /// Whether every navmesh has caught up with the changes to the level.
    #[func]
    fn is_up_to_date(&mut self) -> bool {
        self.running().is_some_and(|simulation| simulation.state.borrow().world.is_up_to_date())
    }

    /// In the next step, everyone within `range` on foot hears it. `source` is who made it, or null.
    #[func]
    fn make_noise(&mut self, at: Vector3, range: f32, source: Option<Gd<Node3D>>) {
        let this = self.to_gd();
        let Some(mut state) = self.running().map(|simulation| simulation.state.borrow_mut()) else { return };
        let mut noise = Noise::new(vec3(at), range);
        noise.source = source.and_then(|source| state.known_target(&source));
        report(&this, state.world.make_noise(noise));
    }

    /// The navmesh of a body, or with null of the default one, to store as its `navmesh_file`.
    #[func]
    fn get_navmesh_bytes(&mut self, body: Option<Gd<SurefootBody>>) -> PackedByteArray {
        let this = self.to_gd();
        let bytes =
            |it: &mut Simulation| it.body_id(body).and_then(|id| Ok(it.state.borrow().world.navmesh(id)?.to_bytes()));
        self.running().and_then(|simulation| report(&this, bytes(simulation))).unwrap_or_default().into()
    }

    /// The agents with their orders and memories, and the machines, as plain values for `FileAccess.store_var`.
    #[func]
    fn save(&mut self) -> VarDictionary {
        let this = self.to_gd();
        self.running().map(|simulation| simulation.save(&this)).unwrap_or_default()
    }

    /// Goes back to a save of this scene. Nodes are matched by their paths, so first add those that you had spawned. If
    /// it is false, nothing has changed, and the debugger says why.
    #[func]
    fn restore(&mut self, save: VarDictionary) -> bool {
        let this = self.to_gd();
        self.is_picture_stale = true;
        self.running().and_then(|simulation| report(&this, simulation.restore(&save, &this))).is_some()
    }
}

impl SurefootWorld3D {
    fn start(&self, root: Gd<Node>) -> Simulation {
        let opened = (!self.chunk_index.is_empty()).then(|| Streamer::open(&self.chunk_index, self.chunk_radius));
        let (streamer, level) = opened.and_then(|opened| report(&self.base(), opened)).unzip();
        let mut level = level.unwrap_or_else(Level::new);
        // Chunks bring the settings that they were baked with.
        if streamer.is_none() {
            report(&self.base(), level.set_gravity(self.gravity));
            level.set_auto_links(self.auto_links);
            level.set_detect_ladders(self.detect_ladders);
        }
        let (mut world, mut budget) = (World::new(level), Budget::default());
        budget.search = self.search_budget;
        world.set_budget(budget);
        world.set_seed(self.seed.into());
        let mut simulation = Simulation::new(world, self.base().get_world_3d(), self.collision_mask, streamer);
        simulation.take_in(&descendants(root));
        simulation
    }

    /// Starts it if need be, and takes in what has changed. `None` outside the scene tree.
    fn running(&mut self) -> Option<&mut Simulation> {
        let root = self.base().get_tree_or_null()?.get_root()?;
        let mut changed = self.pending.take();
        if self.simulation.is_none() {
            (self.simulation, changed) = (Some(self.start(root.upcast())), Vec::new());
        }
        let simulation = self.simulation.as_mut()?;
        changed.extend(simulation.stale_nodes());
        if !changed.is_empty() {
            simulation.take_in(&changed);
        }
        Some(simulation)
    }

    fn preview(&mut self) {
        self.is_picture_stale |= !self.pending.take().is_empty();
        let root =
            self.base().get_tree().get_edited_scene_root().filter(|_| self.is_picture_stale && self.draw_in_editor);
        self.simulation = root.map(|root| self.start(root));
        self.draw(self.draw_in_editor);
        self.simulation = None;
    }

    fn draw(&mut self, is_wanted: bool) {
        if let Some(picture) = &mut self.picture {
            picture.set_visible(is_wanted);
        }
        let Some(simulation) = self.simulation.as_mut().filter(|_| is_wanted && self.is_picture_stale) else { return };
        let body = simulation.body_id(self.draw_body.clone());
        let state = Rc::clone(&simulation.state);
        self.is_picture_stale = false;
        let Some(body) = report(&self.base(), body) else { return };
        let mut picture = self.picture.clone().unwrap_or_else(drawing::new_instance);
        picture.set_mesh(&drawing::mesh_of(&state.borrow().world, body));
        if self.picture.replace(picture.clone()).is_none() {
            self.base_mut().add_child_ex(&picture).internal(InternalMode::BACK).done();
        }
    }
}
