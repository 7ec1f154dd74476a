# Routes baked by Flockwright. In Blender, open this in the Text Editor and choose Run Script.
# Each agent gets a Bezier curve, and a body that follows it in time. Edit the curve, and the body takes the new way.
import json
import math

import bpy
from mathutils import Vector
from mathutils.geometry import interpolate_bezier

RESOLUTION = 24

# The settings, a line for each species, and then one for each agent: [species, id, scale, colour, stretch, ...].
# A stretch is [first frame, knots, progress]. A knot is seven numbers: its place, its heading, and the metres before it.
# Progress counts the knots passed at each frame.
DATA = r'''
@DATA@'''


def z_up(x, y, z):
    return Vector((x, -z, y))


def groups_of(size, values):
    return [values[at:at + size] for at in range(0, len(values), size)]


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
    points = [z_up(*point) for point in groups_of(3, species['points'])]
    mesh.from_pydata(points, [], groups_of(3, species['triangles']))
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


def make_curve(name, knots, progress):
    """Returns the curve, and for each frame the share of its length that lies behind."""
    places = [z_up(*knot[0:3]) for knot in knots]
    headings = [z_up(*knot[3:6]) for knot in knots]
    spans = [after[6] - before[6] for before, after in zip(knots, knots[1:])]
    curve = bpy.data.curves.new(name, 'CURVE')
    curve.dimensions, curve.twist_mode, curve.resolution_u, curve.use_path = '3D', 'Z_UP', RESOLUTION, True
    points = curve.splines.new('BEZIER').bezier_points
    points.add(len(places) - 1)
    for point, place, heading, before, after in zip(points, places, headings, spans[:1] + spans, spans + spans[-1:]):
        point.co, point.handle_left, point.handle_right = place, place - heading * before / 3, place + heading * after / 3
        point.handle_left_type = point.handle_right_type = 'ALIGNED'

    # Blender measures a path along the straight pieces that it draws it with.
    lengths = [0]
    for start, end in zip(points, points[1:]):
        corners = interpolate_bezier(start.co, start.handle_right, end.handle_left, end.co, RESOLUTION + 1)
        for before, after in zip(corners, corners[1:]):
            lengths.append(lengths[-1] + (after - before).length)
    shares = []
    for passed in progress:
        piece = passed * RESOLUTION
        before, after = lengths[math.floor(piece)], lengths[math.ceil(piece)]
        shares.append((before + (after - before) * (piece % 1)) / (lengths[-1] or 1))
    return curve, shares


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
    for first, knots, progress in stretches:
        curve, shares = make_curve(name + ' route', groups_of(7, knots), progress)
        follow = body.constraints.new('FOLLOW_PATH')
        follow.target = add_object(curve.name, curve, routes)
        follow.use_fixed_location = follow.use_curve_follow = True
        follow.forward_axis, follow.up_axis = 'TRACK_NEGATIVE_Y', 'UP_Z'
        animate(body, follow, 'offset_factor', list(enumerate(shares, first)), 'LINEAR')
        # A birth, a death or a wrap parts two stretches. The change comes between frames, so that nothing streaks.
        start, end = first - 0.5, first + len(progress) - 0.5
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
