extends CharacterBody3D
## An ordinary controller. Its agent only lets the others see it, avoid it and follow it.

const SPEED := 5.0
const JUMP_SPEED := 4.85
## It starts again below this height.
const ABYSS := -15.0

@onready var _start := global_position


func _physics_process(seconds: float) -> void:
	var stick := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = Vector3(stick.x * SPEED, velocity.y, stick.y * SPEED) + get_gravity() * seconds
	if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
		velocity.y = JUMP_SPEED
	if stick != Vector2.ZERO:
		rotation.y = atan2(-stick.x, -stick.y)
	move_and_slide()
	if global_position.y < ABYSS:
		global_position = _start
