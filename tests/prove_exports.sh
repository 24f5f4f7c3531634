#!/usr/bin/env bash
# Opens Orbfill's exports in the programs they are meant for, and compares what those read with the CSV.
#
# usage: tests/prove_exports.sh [blender] [usd] [gltf] [goxel]      (all by default; run ./dev build first)
#
#   blender   needs Blender 4 with NumPy (Debian 13: apt install blender python3-numpy)
#   usd       needs usdchecker, usdcat and the python3 that has their module (conda-forge: openusd)
#   gltf      needs node and npm, which fetches Khronos's gltf-validator
#   goxel     needs goxel and xvfb-run
#
# BLENDER, GOXEL and ORBFILL replace those commands. KEEP names a folder to work in and leave behind.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
read -ra blender <<<"${BLENDER:-blender}"
read -ra goxel <<<"${GOXEL:-goxel}"
orbfill=${ORBFILL:-$root/build/orbfill}
work=${KEEP:-$(mktemp -d)}
[ -n "${KEEP:-}" ] || trap 'rm -rf "$work"' EXIT
mkdir -p "$work"
cd "$work"
work=$PWD

export_all() {
  local name=$1 outputs=() extension
  echo "$2" >"$name.json"
  for extension in csv ply usda usd glb obj stl ${3-vox}; do outputs+=(-o "$name.$extension"); done
  "$orbfill" pack "$name.json" "${outputs[@]}" "${@:4}" >/dev/null
}

prove_usd() {
  for file in spheres.usda spheres.usd empty.usda pieces.usda moving.usda; do
    usdchecker --strict "$file"
    usdcat "$file" -o binary.usdc
  done
  python3 -c "
from pxr import Gf, Usd, UsdGeom
stage = Usd.Stage.Open('pieces.usda')
pieces = UsdGeom.PointInstancer(stage.GetDefaultPrim())
meshes = [UsdGeom.Mesh.Get(stage, path).GetPointsAttr().Get() for path in pieces.GetPrototypesRel().GetTargets()]
places = pieces.ComputeInstanceTransformsAtTime(Usd.TimeCode.Default(), Usd.TimeCode.Default())
found = [place.Transform(point) for place, kind in zip(places, pieces.GetProtoIndicesAttr().Get()) for point in meshes[kind]]
expected = [Gf.Vec3f(*map(float, line.split()[1:4])) for line in open('pieces.obj') if line.startswith('v ')]
assert len(found) == len(expected) and all(Gf.IsClose(Gf.Vec3f(a), b, 1e-4) for a, b in zip(found, expected))
print(f'OpenUSD put {len(places)} instances where the OBJ has them')
stage = Usd.Stage.Open('moving.usda')
points = UsdGeom.Points(stage.GetDefaultPrim())
for frame in range(1, int(stage.GetEndTimeCode()) + 1):
    rows = [line.split(',') for line in open(f'moving{frame:02}.csv')][1:]
    ids = list(points.GetIdsAttr().Get(frame))
    assert sorted(ids) == sorted(int(row[4]) for row in rows)
    rows.sort(key=lambda row: ids.index(int(row[4])))
    assert list(points.GetPointsAttr().Get(frame)) == [Gf.Vec3f(*map(float, row[:3])) for row in rows]
    assert all(Gf.IsClose(width, 2 * float(row[3]), 1e-5) for width, row in zip(points.GetWidthsAttr().Get(frame), rows))
print(f'and read all {frame} frames of an animation as its CSV files have them')"
}

prove_gltf() {
  npm install --silent --prefix "$work" gltf-validator@2.0.0-dev.3.10
  for file in spheres.glb empty.glb pieces.glb; do
    node -e '
      const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]));
      require("gltf-validator").validateBytes(bytes).then(({issues, validatorVersion}) => {
        console.log(`${process.argv[1]}: ${issues.numErrors} errors, ${issues.numWarnings} warnings (${validatorVersion})`);
        for (const issue of issues.messages) console.log(`  ${issue.code} ${issue.pointer}`);
        process.exitCode = issues.numErrors + issues.numWarnings > 0 ? 1 : 0;
      });' "$file"
  done
}

prove_goxel() {
  export_all long '{"size": [290, 20, 14], "count": 200, "radius": {"max": 6}}' 2>/dev/null # two models
  xvfb-run -a -s -ac "${goxel[@]}" "$work/long.vox" -e "$work/long.txt" >/dev/null
  awk -F '[, ]' '
    NR == FNR && FNR > 1 {
      for (x = int($1) - 7; x <= $1 + 7; x++) for (y = -10; y < 10; y++) for (z = -7; z < 7; z++)
        if ((x + 0.5 - $1) ^ 2 + (y + 0.5 - $2) ^ 2 + (z + 0.5 - $3) ^ 2 < $4 ^ 2) {
          colour[x, -z - 1, y + 10] = sprintf("%02x%02x%02x", $6, $7, $8)
          expected++
        }
    }
    NR > FNR && !/^#/ { found++; right += colour[$1, $2, $3] == $4 "" }
    END {
      print "Goxel read " found " voxels, " right " of them with the right place and colour, of " expected
      exit !(right > 0 && right == found && right == expected)
    }' long.csv long.txt
}

prove_blender() {
  "${blender[@]}" --background --factory-startup --python-exit-code 1 --python-expr "
import bpy, bmesh, numpy as np
stem = bpy.path.abspath(__import__('sys').argv[-1])
table = np.loadtxt(stem + '.csv', delimiter=',', skiprows=1)
centres, radii, srgb = table[:, :3], table[:, 3], table[:, 5:] / 255
z_up = centres[:, [0, 2, 1]] * [1, -1, 1]
def same(found, expected, within=1e-4): np.testing.assert_allclose(found, expected, atol=within)
def load(importer, extension, **options):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    importer(filepath=stem + extension, **options)
    bpy.context.view_layer.update()
    return [item for item in bpy.data.objects if item.type == 'MESH']
def points(item): return np.array([item.matrix_world @ vertex.co for vertex in item.data.vertices])
def colours(item): return np.array([entry.color_srgb[:3] for entry in item.data.color_attributes[0].data])
def closed_volume(item):
    mesh = bmesh.new()
    mesh.from_mesh(item.data)
    assert all(edge.is_contiguous for edge in mesh.edges)
    return mesh.calc_volume(signed=True)

cloud, = load(bpy.ops.wm.ply_import, '.ply', forward_axis='NEGATIVE_Z', up_axis='Y')
same(points(cloud), z_up)
same([entry.value for entry in cloud.data.attributes['radius'].data], radii)
assert cloud.data.color_attributes[0].name == 'Col'
same(colours(cloud), srgb, 0.005)
# The steps of docs/formats.md.
tree = bpy.data.node_groups.new('Spheres', 'GeometryNodeTree')
for side in 'INPUT', 'OUTPUT': tree.interface.new_socket('Geometry', in_out=side, socket_type='NodeSocketGeometry')
start, radius, to_points, end = map(tree.nodes.new,
    ['NodeGroupInput', 'GeometryNodeInputNamedAttribute', 'GeometryNodeMeshToPoints', 'NodeGroupOutput'])
radius.inputs['Name'].default_value = 'radius'
for source, target in (start, to_points.inputs['Mesh']), (radius, to_points.inputs['Radius']), (to_points, end.inputs[0]):
    tree.links.new(source.outputs[0], target)
cloud.modifiers.new('Spheres', 'NODES').node_group = tree
shown, = [[point.radius for point in instance.object.data.points]
          for instance in bpy.context.evaluated_depsgraph_get().object_instances if instance.object.type == 'POINTCLOUD']
same(shown, radii)

instances = load(bpy.ops.import_scene.gltf, '.glb')
found = np.array(sorted((*item.matrix_world.translation, item.dimensions.x / 2) for item in instances))
same(found, sorted(map(tuple, np.column_stack([z_up, radii]))))

mesh, = load(bpy.ops.wm.obj_import, '.obj')
balls = points(mesh).reshape(len(radii), 42, 3)
same(np.linalg.norm(balls - z_up[:, None], axis=2) - radii[:, None], 0)
same(colours(mesh)[::42], srgb, 0.005)
share_at_detail_1 = 0.87345
volume = 4 / 3 * np.pi * (radii ** 3).sum() * share_at_detail_1
same(closed_volume(mesh) / volume, 1)
same(closed_volume(*load(bpy.ops.wm.stl_import, '.stl')) / volume, 1)
print(f'Blender {bpy.app.version_string} read {len(radii)} spheres alike from PLY, GLB, OBJ and STL')

from mathutils import bvhtree, kdtree
stem = stem.removesuffix('spheres') + 'pieces'
table = np.loadtxt(stem + '.csv', delimiter=',', skiprows=1)
cloud, = load(bpy.ops.wm.ply_import, '.ply')
for column, name in enumerate(['piece', 'qx', 'qy', 'qz', 'qw'], 9):
    same([entry.value for entry in cloud.data.attributes[name].data], table[:, column])
mesh, = load(bpy.ops.wm.obj_import, '.obj')
volume, corners = closed_volume(mesh), kdtree.KDTree(len(mesh.data.vertices))
for index, point in enumerate(points(mesh)): corners.insert(point, index)
corners.balance()
same(closed_volume(*load(bpy.ops.wm.stl_import, '.stl')) / volume, 1)
instances = load(bpy.ops.import_scene.gltf, '.glb')
assert len(instances) == len(table) and len({item.data for item in instances}) == 4
same([corners.find(point)[2] for item in instances for point in points(item)], 0)
trees = [bvhtree.BVHTree.FromPolygons(points(item).tolist(), [face.vertices for face in item.data.polygons]) for item in instances]
assert not any(tree.overlap(other) for index, tree in enumerate(trees) for other in trees[:index])
print(f'Blender read {len(table)} pieces and spheres alike from PLY, GLB, OBJ and STL, and none cross')
" -- "$work/spheres" | sed -n '/spheres alike/p'
}

export_all spheres '{"size": [4, 3, 2], "count": 400, "radius": {"min": 0.05, "max": 0.4}}'
export_all pieces '{"size": [4, 3, 3], "settle": "tight", "radius": {"min": 0.5, "max": 0.5},
  "pieces": [{"form": "torus"}, {"form": "cube"}, {"form": "octahedron"}],
  "layers": [{"radius": {"min": 0.1, "max": 0.2}, "count": 40}]}' '' --detail=2
echo '{"size": [40, 30, 20], "animation": {"keys": {"radius.max": [{"frame": 1, "value": 3}, {"frame": 12, "value": 6}]}}}' >moving.json
"$orbfill" pack moving.json -o moving.usda -o 'moving##.csv' >/dev/null
export_all empty '{"size": [2, 2, 2], "darts": 1000}' 2>/dev/null
[ $# -gt 0 ] || set -- blender usd gltf goxel
for reader in "$@"; do
  echo "== $reader"
  "prove_$reader"
done
echo "All passed."
