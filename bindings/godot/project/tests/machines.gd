extends "stage.gd"


func test_a_lift_carries_an_agent_and_moves_its_body() -> void:
	block(Vector3(-10, 3.5, 0), Vector3(4, 1, 4))
	var deck := block(Vector3(-6.5, -0.1, 0), Vector3(3, 0.2, 3), AnimatableBody3D.new())
	var lift: SurefootPlatform3D = add(SurefootPlatform3D.new(), Vector3.ZERO, deck)
	lift.operation = 1
	var boardings := record(agent.boarded)
	agent.go_to(Vector3(-10, 4, 0))
	await play(8)
	expect_near(character.position, Vector3(-10, 4, 0))
	expect_near(deck.position, Vector3(-6.5, 3.9, 0))
	lift.call_to(0)
	await play(4)
	expect_near(deck.position, Vector3(-6.5, -0.1, 0))
	expect(boardings == [[deck]])


func test_a_body_that_the_game_moves_carries_its_rider() -> void:
	var raft := block(Vector3(0, 2.9, 0), Vector3(3, 0.2, 3), AnimatableBody3D.new())
	character.position.y = 3
	await play(0.2)
	create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(
		raft, "position:z", 3, 2
	)
	await play(2.5)
	expect_near(character.position, Vector3(0, 3, 3))


func test_a_door_opens_for_its_key() -> void:
	var leaf := block(Vector3(-2, 2, 0), Vector3(0.2, 4, 10), AnimatableBody3D.new())
	(add(SurefootDoor3D.new(), Vector3.ZERO, leaf) as SurefootDoor3D).key = "red"
	expect(not await reaches(Vector3(-4, 0, 0)))
	agent.keys = ["red"]
	agent.go_to(Vector3(-4, 0, 0))
	await play(3)
	expect_near(character.position, Vector3(-4, 0, 0))


func test_a_teleporter_leads_over_the_gap() -> void:
	world.auto_links = false
	var gate: SurefootTeleporter3D = add(SurefootTeleporter3D.new(), Vector3(-3, 1, 0))
	gate.exit = Vector3(14, -1, 0)
	var passages := record(agent.teleported)
	agent.go_to(ACROSS)
	await play(3)
	expect_near(character.position, ACROSS)
	expect(passages.size() == 1 and passages[0][0] == gate)


func test_everyone_in_the_demo_gets_about() -> void:
	for child in get_children():
		child.free()
	var demo := add(preload("res://demo/demo.tscn").instantiate())
	var rounds := record((demo.get_node("Guard/Agent") as SurefootAgent3D).passed)
	for _frame in 40 * Engine.physics_ticks_per_second:
		await get_tree().physics_frame
	expect_near(
		demo.get_node("Companion").get("position"), demo.get_node("Player").get("position"), 2.6
	)
	expect(rounds.size() >= 5)
