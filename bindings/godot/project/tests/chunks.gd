extends "stage.gd"
## The stored chunks hold a road from (2, 0, 8) to (42, 0, 8), in chunks of 16 m.


func test_an_agent_loads_the_chunks_on_its_way() -> void:
	world.collision_mask = 0
	world.chunk_index = "res://tests/stored/road/chunks.index"
	world.chunk_radius = 2
	character.position = Vector3(4, 0, 8)
	agent.loads_chunks = true
	agent.go_to(Vector3(40, 0, 8))
	await play(12)
	expect_near(character.position, Vector3(40, 0, 8))
