extends Node3D
## A companion follows the player over a gap and up a ladder. It needs no script: this one only
## sends the player off, and prints where the companion ends.

const STEPS := 900


func _ready() -> void:
	($Player/Agent as SurefootAgent3D).go_to(Vector3(17, 5, 3))
	# Each signal comes before that frame's step.
	for _step in STEPS + 1:
		await get_tree().physics_frame
	var agent: SurefootAgent3D = $Companion/Agent
	var feet := agent.get_feet()
	print("companion at %.6f %.6f %.6f facing %.6f" % [feet.x, feet.y, feet.z, agent.get_yaw()])
	get_tree().quit()
