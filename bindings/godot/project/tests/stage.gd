extends Node3D
## A world with two platforms of 10 m, at x = 0 and x = 13, and an agent at the origin.

const ACROSS := Vector3(13, 0, 0)

var checks := 0
var failures := 0
var world := SurefootWorld3D.new()
var agent: SurefootAgent3D
var character: Node3D


func _init() -> void:
	world.auto_step = false
	add(world)
	block(Vector3(0, -0.5, 0), Vector3(10, 1, 10))
	block(Vector3(13, -0.5, 0), Vector3(10, 1, 10))
	agent = spawn(Vector3.ZERO)
	character = agent.get_parent()


func add(node: Node, at := Vector3.ZERO, parent: Node = self) -> Node:
	node.set("position", at)
	parent.add_child(node, true)
	return node


func solid(shape: Shape3D, at: Vector3, body: PhysicsBody3D = StaticBody3D.new()) -> PhysicsBody3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	return add(body, at)


func block(at: Vector3, size: Vector3, body: PhysicsBody3D = StaticBody3D.new()) -> PhysicsBody3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return solid(shape, at, body)


func spawn(at: Vector3, parent := Node3D.new()) -> SurefootAgent3D:
	return add(SurefootAgent3D.new(), Vector3.ZERO, add(parent, at))


func play(seconds: float, each_frame := func() -> void: pass) -> void:
	world.auto_step = true
	for _frame in roundi(seconds * Engine.physics_ticks_per_second):
		each_frame.call()
		await get_tree().physics_frame


func reaches(goal: Vector3) -> bool:
	await play(0.5)
	return agent.can_reach(goal)


## Fills with the arguments of each emission.
func record(source: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	source.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


func expect(holds: bool, complaint := "it does not hold") -> void:
	checks += 1
	if not holds:
		failures += 1
		push_error(complaint)


func expect_near(found: Vector3, wanted: Vector3, slack := 0.05) -> void:
	expect(found.distance_to(wanted) <= slack, "wanted %s, found %s" % [wanted, found])
