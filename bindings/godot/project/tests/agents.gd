extends "stage.gd"


func test_it_jumps_the_gap_faces_its_way_and_says_so() -> void:
	var jumps := record(agent.took_off)
	var arrivals := record(agent.arrived)
	agent.go_to(ACROSS)
	await play(5)
	expect_near(character.position, ACROSS)
	expect_near(-character.basis.z, Vector3.RIGHT, 0.3)
	expect(jumps.size() == 1 and jumps[0][0] == "jump" and arrivals.size() == 1)
	expect(agent.get_status() == "arrived" and "jump" in agent.find_path(Vector3.ZERO).actions)


func test_it_follows_any_node_until_that_is_freed() -> void:
	agent.follow_target = add(Marker3D.new(), ACROSS)
	await play(5)
	expect_near(character.position, ACROSS, 2.6)
	agent.follow_target.free()
	await play(0.1)
	expect(agent.get_activity().is_empty())


func test_it_flees_its_threats_though_one_has_been_freed() -> void:
	agent.flee_threats = [add(Marker3D.new(), Vector3(0, 0, 2)), add(Marker3D.new(), Vector3.LEFT)]
	agent.flee_threats[0].free()
	await play(1)
	expect(agent.get_activity() == "flee" and character.position.x > 2)


func test_its_feet_may_be_below_its_parent_which_keeps_its_scale() -> void:
	var other := spawn(Vector3(3, 2, 0))
	var parent := other.get_parent() as Node3D
	parent.scale = Vector3.ONE * 2
	other.position.y = -1
	other.go_to(Vector3(3, 0, 3))
	await play(2)
	expect_near(parent.position, Vector3(3, 2, 3))
	expect_near(parent.scale, Vector3.ONE * 2)


func test_setting_the_parents_position_warps_it() -> void:
	await play(0.1)
	character.position = ACROSS
	await play(0.1)
	expect_near(agent.get_feet(), ACROSS)


func test_a_listener_may_call_the_world_and_free_the_character() -> void:
	var other := spawn(Vector3(3, 0, 3))
	var noises := record(other.heard)
	agent.arrived.connect(func() -> void: world.make_noise(Vector3.ZERO, 10, null))
	agent.arrived.connect(character.queue_free)
	agent.go_to(Vector3.LEFT)
	await play(2)
	expect(noises.size() == 1 and not is_instance_valid(agent))


func test_a_character_body_is_chased_and_is_no_part_of_the_level() -> void:
	var player := block(Vector3(4, 0, 3), Vector3.ONE, CharacterBody3D.new())
	(add(SurefootAgent3D.new(), Vector3.ZERO, player) as SurefootAgent3D).control = 1
	agent.chase_target = player
	var ranges := record(agent.in_range)
	await play(3)
	expect(ranges == [[player]] and agent.get_chased() == player and agent.can_see(player))
	expect_near(player.position, Vector3(4, 0, 3), 0)


func test_advice_takes_a_character_body_over_the_gap() -> void:
	var body := CharacterBody3D.new()
	solid(CapsuleShape3D.new(), Vector3(0, 1, 3), body)
	var adviser: SurefootAgent3D = add(SurefootAgent3D.new(), Vector3.DOWN, body)
	adviser.control = 1
	adviser.go_to(ACROSS)
	var drive := func() -> void:
		var flat := Vector3(body.velocity.x, 0, body.velocity.z)
		flat = flat.move_toward(adviser.get_advised_velocity(), 0.5)
		var cue := adviser.get_cue()
		var is_taking_off: bool = cue.get("type") == "jump" and body.is_on_floor()
		var rise: float = cue.upward_speed if is_taking_off else body.velocity.y - 9.81 / 60
		body.velocity = flat + Vector3.UP * rise
		body.move_and_slide()
	await play(6, drive)
	expect_near(adviser.global_position, ACROSS, 0.3)


func test_a_script_performs_a_jump() -> void:
	agent.takeover = 1
	var links := record(agent.handed_over)
	agent.go_to(ACROSS)
	await play(3)
	character.position = Vector3(6.5, 2, 0)
	await play(0.2)
	expect_near(agent.get_feet(), Vector3(6.5, 2, 0))
	agent.complete_link()
	await play(3)
	expect(links.size() == 1 and links[0][0].action == "jump")
	expect_near(character.position, ACROSS)


func test_a_body_is_changed_while_it_runs() -> void:
	agent.body = SurefootBody.new()
	expect(await reaches(ACROSS))
	agent.body.jump_height = 0
	expect(not await reaches(ACROSS) and "gap" in agent.explain(ACROSS))


func test_a_bad_body_is_refused_and_taken_once_it_is_mended_and_refreshed() -> void:
	var faulty := spawn(Vector3(3, 0, 3))
	faulty.name = "Faulty"
	faulty.body = SurefootBody.new()
	faulty.body.height = 0.1
	expect(await reaches(ACROSS) and not faulty.is_in_world())
	faulty.body.height = 1.8
	await play(0.1)
	world.refresh(faulty)
	await play(0.1)
	expect(faulty.is_in_world())
