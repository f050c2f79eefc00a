extends SceneTree
## Runs each `test_` method of each suite, in a scene of its own.

const SUITES: Array[GDScript] = [
	preload("agents.gd"),
	preload("chunks.gd"),
	preload("level.gd"),
	preload("machines.gd"),
	preload("saving.gd")
]


func _initialize() -> void:
	var counts := {"passed": 0, "failed": 0}
	for suite in SUITES:
		for method in suite.get_script_method_list():
			if (method.name as String).begins_with("test_"):
				var stage: Node3D = suite.new()
				root.add_child(stage)
				await physics_frame
				await stage.call(method.name)
				var has_passed: bool = stage.get("failures") == 0 and stage.get("checks") > 0
				counts["passed" if has_passed else "failed"] += 1
				stage.free()
	print("godot: %d passed, %d failed" % counts.values())
	quit(counts.failed)
