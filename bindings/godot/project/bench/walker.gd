extends CharacterBody3D
## A character on Godot's own navigation: a NavigationAgent3D with avoidance steers a physics body.

const SPEED := 5.0
const RADIUS := 0.4
const HEIGHT := 1.8

var _agent := NavigationAgent3D.new()


func _init() -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = RADIUS
	capsule.height = HEIGHT
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = HEIGHT / 2
	add_child(shape)
	_agent.radius = RADIUS
	_agent.max_speed = SPEED
	_agent.path_desired_distance = 0.7
	_agent.target_desired_distance = 0.5
	_agent.avoidance_enabled = true
	_agent.velocity_computed.connect(_move)
	add_child(_agent)


func go_to(goal: Vector3) -> void:
	_agent.target_position = goal


func _physics_process(_seconds: float) -> void:
	var way := _agent.get_next_path_position() - global_position
	var is_done := _agent.is_navigation_finished()
	_agent.velocity = Vector3.ZERO if is_done else Vector3(way.x, 0, way.z).normalized() * SPEED


func _move(safe: Vector3) -> void:
	velocity = (
		Vector3(safe.x, velocity.y, safe.z) + get_gravity() * get_physics_process_delta_time()
	)
	move_and_slide()
