# Makes the files beside it with Blender's own exporter: blender -b -P tests/cases/rigs/make.py
import math, os
import bpy, numpy

numpy.bool = bool  # the exporter needs a name that numpy has dropped
FOLDER = os.path.dirname(os.path.abspath(__file__))


def start():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 24


def export(name, **options):
    bpy.ops.export_scene.gltf(filepath=os.path.join(FOLDER, name), **options)


def placed(scale, location):
    made = bpy.context.object
    made.scale, made.location = scale, location
    bpy.ops.object.transform_apply()
    return made


def material(name, colour=None):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    base = made.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
    if colour:
        base.default_value = colour
        return made
    image = bpy.data.images.new("checks", 8, 8)
    image.pixels = [part for at in range(64) for part in ((1, 0.8, 0, 1) if (at + at // 8) % 2 else (0, 0.2, 1, 1))]
    image.pack()
    picture = made.node_tree.nodes.new("ShaderNodeTexImage")
    picture.image, picture.interpolation = image, "Closest"
    made.node_tree.links.new(picture.outputs["Color"], base)
    return made


def ease(owner, how):
    for curve in owner.animation_data.action.fcurves:
        for key in curve.keyframe_points:
            key.interpolation = how


def robot():
    """2 m tall, in centimetres under a scaled armature. It walks 1.2 m a round on the spot, and runs 2.4 m by its root."""
    start()
    bpy.ops.object.armature_add(enter_editmode=True)
    rig = bpy.context.object
    bones = rig.data.edit_bones
    root = bones[0]
    root.name, root.head, root.tail = "root", (0, 0, 80), (0, 0, 130)
    for name, head, tail in [("top", (0, 0, 130), (0, 0, 200)), ("L", (20, 0, 0), (20, 0, 80)), ("R", (-20, 0, 0), (-20, 0, 80))]:
        bone = bones.new(name)
        bone.head, bone.tail, bone.parent = head, tail, root
    bpy.ops.object.mode_set(mode="OBJECT")

    def skin(part, paint, weigh):
        part.data.materials.append(paint)
        for vertex in part.data.vertices:
            for bone, weight in weigh(vertex.co.z).items():
                (part.vertex_groups.get(bone) or part.vertex_groups.new(name=bone)).add([vertex.index], weight, "REPLACE")
        part.modifiers.new("Rig", "ARMATURE").object = rig
        part.parent = rig

    bpy.ops.mesh.primitive_uv_sphere_add(segments=10, ring_count=6)
    bpy.ops.object.shade_smooth()
    skin(placed((40, 30, 65), (0, 0, 135)), material("checks"), lambda z: {"top": (z - 70) / 130, "root": (200 - z) / 130})
    red = material("red", (0.8, 0.05, 0.05, 1))
    for name, x in [("L", 20), ("R", -20)]:
        bpy.ops.mesh.primitive_cube_add()
        skin(placed((8, 12, 45), (x, 0, 45)), red, lambda z: {name if z < 45 else "root": 1})
    rig.scale = (0.01, 0.01, 0.01)

    def act(name, how, keys):
        rig.animation_data_create().action = bpy.data.actions.new(name)
        for bone, path, frame, value in keys:
            posed = rig.pose.bones[bone]
            posed.rotation_mode = "QUATERNION"
            setattr(posed, path, value)
            posed.keyframe_insert(path, frame=frame)
        ease(rig, how)
        rig.animation_data.nla_tracks.new().strips.new(name, 1, rig.animation_data.action)
        rig.animation_data.nla_tracks[-1].name = name
        rig.animation_data.action = None
        for posed in rig.pose.bones:
            posed.location, posed.rotation_quaternion = (0, 0, 0), (1, 0, 0, 0)

    def steps(frames, reach):
        # An upright bone's y is up, and its z is ahead.
        round_ = [(0, reach), (0, 0), (0, -reach), (15, 0)]
        return [
            (leg, "location", 1 + key * frames / 4, (0, *round_[(key + offset) % 4]))
            for leg, offset in [("L", 0), ("R", 2)]
            for key in range(5)
        ]

    def nod(angle):
        return (math.cos(angle / 2), math.sin(angle / 2), 0, 0)

    act("Armature|Idle", "BEZIER", [("top", "rotation_quaternion", 1 + key * 16, nod(angle)) for key, angle in enumerate([0, 0.5, -0.3, 0])])
    act("Armature|Walk_Loop", "LINEAR", steps(24, 30))
    act("Armature|Run", "LINEAR", steps(16, 60) + [("root", "location", 1, (0, 0, 0)), ("root", "location", 17, (0, 0, 240))])
    act("Bow", "CONSTANT", [("top", "rotation_quaternion", 1 + key * 12, nod(angle)) for key, angle in enumerate([0, 0.6, 1.2])])
    export("robot.glb", export_force_sampling=False)


def moth():
    """Its wings are child objects with an action each, one of them mirrored, and a shape key swells its body."""
    start()
    bpy.ops.mesh.primitive_uv_sphere_add(segments=6, ring_count=4)
    body = placed((0.1, 0.5, 0.1), (0, 0, 0))
    body.name = "Body"
    body.shape_key_add(name="Basis")
    swell = body.shape_key_add(name="Swell")
    for point in swell.data:
        point.co.z *= 2
    for frame, value in [(1, 0), (7, 1), (13, 0)]:
        swell.value = value
        swell.keyframe_insert("value", frame=frame)
    for name, side in [("WingL", 1), ("WingR", -1)]:
        bpy.ops.mesh.primitive_plane_add()
        wing = placed((0.4, 0.25, 1), (0.4, 0, 0))
        wing.name, wing.parent, wing.location, wing.scale = name, body, (0.08 * side, 0, 0), (side, 1, 1)
        wing.data.materials.append(material(name, (0.9, 0.6, 0.1, 1)))
        for frame, angle in [(1, 0), (4, -0.9), (10, 0.7), (13, 0)]:
            wing.rotation_euler = (0, angle * side, 0)
            wing.keyframe_insert("rotation_euler", frame=frame)
    export("moth.gltf", export_format="GLTF_SEPARATE")


robot()
moth()
