# Prints what OpenUSD finds in a file. Standard input holds {"file", "frames"}.
import json
import sys

from pxr import Gf, Usd, UsdGeom

asked = json.load(sys.stdin)
stage = Usd.Stage.Open(asked['file'])
every = [UsdGeom.PointInstancer(prim) for prim in stage.Traverse() if prim.IsA(UsdGeom.PointInstancer)]
instancers = [each for each in every if each.GetIdsAttr().HasValue()]


def sight(instancer, frame):
    ids = instancer.GetIdsAttr().Get(frame)
    shown = instancer.ComputeMaskAtTime(frame) or [True] * len(ids)
    places = instancer.ComputeInstanceTransformsAtTime(frame, frame)
    return [
        {
            'species': instancer.GetPrim().GetMetadata('displayName'),
            'id': number,
            'position': list(place.ExtractTranslation()),
            'ahead': list(place.TransformDir(Gf.Vec3d(0, 0, 1))),
        }
        for number, place in zip([number for number, is_shown in zip(ids, shown) if is_shown], places)
    ]


def has_bodies(instancer):
    meshes = [UsdGeom.Mesh(stage.GetPrimAtPath(path)) for path in instancer.GetPrototypesRel().GetTargets()]
    return all(mesh.GetPointsAttr().Get() and mesh.GetFaceCount() and mesh.GetDisplayColorAttr().Get() for mesh in meshes)


def land():
    points = UsdGeom.Mesh.Get(stage, '/Flockwright/Terrain').GetPointsAttr().Get()
    highest = max(point[1] for point in points)
    top = [point for point in points if point[1] > highest - 1e-4]
    places = [place for each in every if not each.GetIdsAttr().HasValue() for place in each.ComputeInstanceTransformsAtTime(0, 0)]
    return {'top': list(sum(top, Gf.Vec3f()) / len(top)), 'trees': [list(place.ExtractTranslation()) for place in places]}


print('FOUND', json.dumps({
    'version': '.'.join(map(str, Usd.GetVersion()[1:])),
    'title': stage.GetMetadata('documentation'),
    'fps': stage.GetTimeCodesPerSecond(),
    'range': [stage.GetStartTimeCode(), stage.GetEndTimeCode()],
    'isSound': UsdGeom.GetStageUpAxis(stage) == 'Y' and UsdGeom.GetStageMetersPerUnit(stage) == 1 and all(map(has_bodies, every)),
    'sightings': [[each for instancer in instancers for each in sight(instancer, frame)] for frame in asked['frames']],
    'land': land(),
}))
