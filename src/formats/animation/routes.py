# Routes baked by Flockwright. In Blender, open this in the Text Editor and choose Run Script.
# Each agent gets a Bezier curve, and a body that follows it in time. Edit the curve, and the body takes the new way.
import json
import math

import bpy
from mathutils import Vector, Quaternion
from mathutils.geometry import interpolate_bezier

RESOLUTION = 12
SHORTEST = 1e-4

# The settings, a line for each species, and then one for each agent: [species, id, scale, colour, stretch, ...].
# A stretch is [first orientation, knot, knot, ...], and a knot is [frame, x, y, z, metres a frame in x, y, z].
DATA = r'''
@DATA@'''


def z_up(x, y, z):
    return Vector((x, -z, y))


def threes(values):
    return [values[at:at + 3] for at in range(0, len(values), 3)]


def add_collection(name, parent):
    collection = bpy.data.collections.new(name)
    parent.children.link(collection)
    return collection


def add_object(name, data, collection):
    added = bpy.data.objects.new(name, data)
    collection.objects.link(added)
    return added


def make_mesh(species):
    mesh = bpy.data.meshes.new(species['name'])
    mesh.from_pydata([z_up(*point) for point in threes(species['points'])], [], threes(species['triangles']))
    mesh.color_attributes.new('Paint', 'FLOAT_COLOR', 'POINT').data.foreach_set('color', species['paint'])
    # The mesh's paint, such as a beak's, lies over the colour of each object.
    material = bpy.data.materials.new(species['name'])
    material.use_nodes = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    paint, own, mix = (nodes.new('ShaderNode' + kind) for kind in ('VertexColor', 'ObjectInfo', 'MixRGB'))
    paint.layer_name, paint.location, own.location, mix.location = 'Paint', (-450, 320), (-450, 170), (-220, 280)
    for socket, source in zip(mix.inputs, (paint.outputs['Alpha'], own.outputs['Color'], paint.outputs['Color'])):
        link(source, socket)
    link(mix.outputs[0], next(node for node in nodes if node.type == 'BSDF_PRINCIPLED').inputs[0])
    mesh.materials.append(material)
    return mesh


def make_curve(name, orientation, knots):
    """Returns the curve, and for each frame how much of its length lies behind."""
    frames = [knot[0] for knot in knots]
    places = [z_up(*knot[1:4]) for knot in knots]
    slopes = [z_up(*knot[4:]) for knot in knots]
    if all((place - places[0]).length < SHORTEST for place in places):
        # A curve with no length has no heading, so one that stands still gets a stub the way that it faces.
        ahead = z_up(*(Quaternion((orientation[3], *orientation[:3])) @ Vector((0, 0, 0.1))))
        frames, places, slopes = [frames[0]] * 2, [places[0], places[0] + ahead], [ahead] * 2
    curve = bpy.data.curves.new(name, 'CURVE')
    curve.dimensions, curve.twist_mode, curve.resolution_u, curve.use_path = '3D', 'Z_UP', RESOLUTION, True
    points = curve.splines.new('BEZIER').bezier_points
    points.add(len(places) - 1)
    spans = [after - before for before, after in zip(frames, frames[1:])]
    for point, place, slope, before, after in zip(points, places, slopes, spans[:1] + spans, spans + spans[-1:]):
        point.co = place
        point.handle_left = place - slope * (before or 1) / 3
        point.handle_right = place + slope * (after or 1) / 3
        point.handle_left_type = point.handle_right_type = 'ALIGNED'

    # Blender measures a path along the straight pieces that it draws it with.
    lengths = [0]
    for start, end in zip(points, points[1:]):
        corners = interpolate_bezier(start.co, start.handle_right, end.handle_left, end.co, RESOLUTION + 1)
        for before, after in zip(corners, corners[1:]):
            lengths.append(lengths[-1] + (after - before).length)
    timing = [(frames[0], 0)]
    for segment, span in enumerate(spans):
        for passed in range(1, span + 1):
            piece = (segment + passed / span) * RESOLUTION
            before, after = lengths[math.floor(piece)], lengths[math.ceil(piece)]
            timing.append((frames[segment] + passed, (before + (after - before) * (piece % 1)) / lengths[-1]))
    return curve, timing


def animate(body, owner, name, keys, interpolation):
    owner.keyframe_insert(name, frame=keys[0][0])
    action = body.animation_data.action
    if getattr(action, 'layers', None):
        curves = action.layers[0].strips[0].channelbag(body.animation_data.action_slot).fcurves
    else:
        curves = action.fcurves
    curve = curves.find(owner.path_from_id(name))
    curve.keyframe_points.add(len(keys) - 1)
    for point, key in zip(curve.keyframe_points, keys):
        point.co, point.interpolation = key, interpolation
    curve.update()


def add_agent(name, mesh, stretches, bodies, routes, settings):
    body = add_object(name, mesh, bodies)
    hidden = [(settings['firstFrame'] - 1, 1)]
    for orientation, *knots in stretches:
        curve, timing = make_curve(name + ' route', orientation, knots)
        follow = body.constraints.new('FOLLOW_PATH')
        follow.target = add_object(curve.name, curve, routes)
        follow.use_fixed_location = follow.use_curve_follow = True
        follow.forward_axis, follow.up_axis = 'TRACK_NEGATIVE_Y', 'UP_Z'
        animate(body, follow, 'offset_factor', timing, 'LINEAR')
        # A birth, a death or a wrap parts two stretches. The change comes between frames, so that nothing streaks.
        start, end = knots[0][0] - 0.5, knots[-1][0] + 0.5
        if len(stretches) > 1:
            animate(body, follow, 'influence', [(start - 1, 0), (start, 1), (end, 0)], 'CONSTANT')
        hidden = [key for key in hidden if key[0] < start] + [(start, 0), (end, 1)]
    if len(hidden) > 3 or hidden[1][0] > settings['firstFrame'] or hidden[2][0] < settings['lastFrame']:
        for switch in ('hide_viewport', 'hide_render'):
            animate(body, body, switch, hidden, 'CONSTANT')
    return body


def main():
    lines = map(json.loads, DATA.strip().split('\n'))
    settings = next(lines)
    scene = bpy.context.scene
    scene.render.fps = math.ceil(settings['fps'])
    scene.render.fps_base = scene.render.fps / settings['fps']
    scene.frame_start, scene.frame_end = settings['firstFrame'], settings['lastFrame']
    whole = add_collection(settings['title'], scene.collection)
    cast = []
    for line in lines:
        if isinstance(line, dict):
            name = line['name']
            cast.append((name, make_mesh(line), add_collection(name, whole), add_collection(name + ' routes', whole)))
            continue
        species, number, scale, colour, *stretches = line
        name, mesh, bodies, routes = cast[species]
        body = add_agent('%s-%d' % (name, number), mesh, stretches, bodies, routes, settings)
        body['species'], body['id'] = name, number
        body.scale, body.color = (scale,) * 3, (*colour, 1)
    scene.frame_set(settings['firstFrame'])


main()
