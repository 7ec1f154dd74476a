# Opens a file with the code from docs/blender.md, and prints what Blender then shows.
# Standard input holds {"code", "file", "frames"}, and for a point cache "agents" and perhaps "marks".
import json
import re
import sys

import bpy
from mathutils import Vector

asked = json.load(sys.stdin)
bpy.ops.wm.read_factory_settings(use_empty=True)
exec(re.sub(r'(?m)^PATH = .*$', lambda _: 'PATH = %r' % asked['file'], asked['code']), {})
scene = bpy.context.scene


def y_up(vector):
    return [vector.x, vector.z, -vector.y]


def sight_objects(graph):
    for each in scene.objects:
        place = each.evaluated_get(graph).matrix_world
        if 'species' in each and not each.hide_render and place.median_scale > 0:
            ahead = place.to_3x3() @ Vector((0, -1, 0))
            yield {'species': each['species'], 'id': each['id'], 'position': y_up(place.translation), 'ahead': y_up(ahead)}


def sight_points(graph):
    cache = scene.objects[0].evaluated_get(graph)
    points = [cache.matrix_world @ vertex.co for vertex in cache.data.vertices]
    each = len(points) // len(asked['agents'])
    for index, agent in enumerate(asked['agents']):
        if points[index * each].z < -1000:
            continue
        if 'marks' not in asked:
            yield {**agent, 'position': y_up(points[index])}
            continue
        marks = asked['marks']
        nose, tail = points[index * each + marks['nose']], points[index * each + marks['tail']]
        yield {**agent, 'position': y_up(tail.lerp(nose, marks['middle'])), 'ahead': y_up(nose - tail)}


def sight(frame):
    scene.frame_set(int(frame), subframe=frame % 1)
    return list((sight_points if 'agents' in asked else sight_objects)(bpy.context.evaluated_depsgraph_get()))


def land():
    ground = scene.objects['Terrain']
    points = [ground.matrix_world @ vertex.co for vertex in ground.data.vertices]
    highest = max(point.z for point in points)
    top = [point for point in points if point.z > highest - 1e-4]
    trees = [each for each in scene.objects if each.parent and 'species' not in each]
    return {'top': y_up(sum(top, Vector()) / len(top)), 'trees': [y_up(each.matrix_world.translation) for each in trees]}


def lift():
    scene.frame_set(scene.frame_start)
    body = next(each for each in scene.objects if each.constraints and not each.hide_render)
    before = body.matrix_world.translation.copy()
    for point in body.constraints[0].target.data.splines[0].bezier_points:
        point.co, point.handle_left, point.handle_right = (
            place + Vector((0, 0, 1)) for place in (point.co.copy(), point.handle_left.copy(), point.handle_right.copy()))
    bpy.context.view_layer.update()
    return y_up(body.matrix_world.translation - before)


print('FOUND', json.dumps({
    'version': bpy.app.version_string,
    'fps': scene.render.fps / scene.render.fps_base,
    'range': [scene.frame_start, scene.frame_end],
    'isSound': scene.unit_settings.scale_length == 1,
    'sightings': [sight(frame) for frame in asked['frames']],
    **({'land': land()} if 'Terrain' in scene.objects else {}),
    **({'lift': lift()} if bpy.data.curves else {}),
}))
