#!/usr/bin/env bash
# Renders diffuse, metal and glass spheres in Orbfill and in Blender's Cycles, and compares the pictures region by region.
# Blender makes the sky as an EXR file, and reads ours and its passes.
#
# usage: tests/prove_light.sh      (needs Blender with NumPy; run ./dev build first)
#
# BLENDER and ORBFILL replace those commands. KEEP names a folder to work in and leave behind.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
read -ra blender <<<"${BLENDER:-blender}"
orbfill=${ORBFILL:-$root/build/orbfill}
work=${KEEP:-$(mktemp -d)}
[ -n "${KEEP:-}" ] || trap 'rm -rf "$work"' EXIT
mkdir -p "$work"
cd "$work"

cat >scene.json <<'END'
{
  "size": [64, 48, 30], "order": "largest-first", "count": 40, "gap": 0.3, "radius": {"min": 3, "max": 10},
  "camera": {"yaw": 0, "pitch": 0, "distance": 90, "fov": 30},
  "colour": {"by": "random", "swatches": true, "palette": ["#e8a070", "#f0f0e8", "#80b8e0"]},
  "materials": [{"gloss": 0, "roughness": 0, "roughness_variation": 0}],
  "backdrop": {"background": "sky", "ground": false},
  "render": {"width": 128, "height": 96, "samples": 256, "bounces": 32, "denoise": false}
}
END

cat >stage.py <<'END'
import bpy, csv, math, numpy, os

def save(image, name):
    image.filepath_raw, image.file_format = os.path.abspath(name), 'OPEN_EXR'
    image.save()

def make_skies():
    """An even white one, and one whose colour turns around the horizon, with a broad lamp above and to the left."""
    up, around = numpy.meshgrid((numpy.arange(128) - 63.5) * math.pi / 128, (numpy.arange(256) + 0.5) * math.pi / 128, indexing='ij')
    lamp = 2.5 * numpy.exp(-((up - 0.6) ** 2 + (around - 1.0) ** 2) / 0.25)
    varied = [0.45 + 0.25 * numpy.sin(up) + 0.18 * numpy.cos(up) * numpy.cos(around + 2 * turn) + lamp for turn in range(3)]
    for name, channels in ('white', [up * 0 + 1] * 3), ('varied', varied):
        image = bpy.data.images.new(name, 256, 128, float_buffer=True)
        image.pixels = numpy.dstack(channels + [up * 0 + 1]).ravel()
        save(image, name + '.exr')

def node(tree, kind, *inputs, **settings):
    made = tree.nodes.new(kind)
    for name, value in settings.items():
        setattr(made, name, value)
    for socket, value in zip(made.inputs, inputs):
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        else:
            socket.default_value = value
    return made.outputs[0] if made.outputs else made

def emptied(owner):
    owner.use_nodes = True
    owner.node_tree.nodes.clear()
    return owner.node_tree

def material_of(kind, colour, radius):
    material = bpy.data.materials.new(kind)
    tree = emptied(material)
    if kind == 'diffuse':
        shaders = [node(tree, 'ShaderNodeBsdfDiffuse', colour + [1])]
    elif kind == 'metal':  # a mirror that whitens by Schlick's approximation
        slant = node(tree, 'ShaderNodeLayerWeight', 0.5).node.outputs['Facing']
        tint = node(tree, 'ShaderNodeMixRGB', node(tree, 'ShaderNodeMath', slant, 5, operation='POWER'), colour + [1], [1] * 4)
        shaders = [node(tree, 'ShaderNodeBsdfGlossy' if bpy.app.version < (4,) else 'ShaderNodeBsdfAnisotropic', tint, 0)]
    else:  # a diameter of it leaves the colour to the power of 0.3
        absorbed = node(tree, 'ShaderNodeVolumeAbsorption', [1 + math.log(part) / 4 for part in colour] + [1], 4 * 0.3 / (2 * radius))
        shaders = [node(tree, 'ShaderNodeBsdfGlass', [1] * 4, 0, 1.5), absorbed]
    node(tree, 'ShaderNodeOutputMaterial', *shaders)
    return material

def new_scene():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = 'CYCLES'
    scene.render.resolution_x, scene.render.resolution_y = 128, 96
    scene.render.image_settings.file_format = 'OPEN_EXR'
    bpy.ops.object.camera_add(location=(0, -90, 0), rotation=(math.pi / 2, 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.sensor_fit, scene.camera.data.angle_y = 'VERTICAL', math.radians(30)
    return scene

def composited(scene, source, socket):
    """Blender's Python reaches passes only through the compositor."""
    node(scene.node_tree, 'CompositorNodeComposite', source.outputs[socket])
    scene.render.filepath = os.path.abspath('composite.exr')
    bpy.ops.render.render(write_still=True)
    return numpy.array(bpy.data.images.load(scene.render.filepath).pixels).reshape(96, 128, 4)[..., :3]

def ours(name, layer='Combined'):
    scene = new_scene()
    source = emptied(scene).nodes.new('CompositorNodeImage')
    source.image = bpy.data.images.load(os.path.abspath(name))
    return composited(scene, source, layer)

def cycles(kind, sky, layer='Image'):
    scene = new_scene()
    settings = scene.cycles
    settings.samples, settings.use_denoising, settings.use_adaptive_sampling = 256, False, False
    settings.max_bounces = settings.diffuse_bounces = settings.glossy_bounces = settings.transmission_bounces = 64
    settings.sample_clamp_indirect = settings.blur_glossy = 0
    settings.pixel_filter_type = 'BOX'
    scene.view_layers[0].use_pass_z = scene.view_layers[0].use_pass_normal = scene.view_layers[0].use_pass_diffuse_color = True

    scene.world = bpy.data.worlds.new(sky)
    tree = emptied(scene.world)
    # The picture's middle lies along Blender's +X, and along our -Z, which is its +Y.
    turned = node(tree, 'ShaderNodeMapping', node(tree, 'ShaderNodeTexCoord'), (0, 0, 0), (0, 0, -math.pi / 2))
    light = node(tree, 'ShaderNodeTexEnvironment', turned, image=bpy.data.images.load(os.path.abspath(sky + '.exr')))
    node(tree, 'ShaderNodeOutputWorld', node(tree, 'ShaderNodeBackground', light))

    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=6, location=(0, -1000, 0), radius=1)
    bpy.ops.object.shade_smooth()
    mesh = bpy.context.object.data
    mesh.materials.append(None)
    bpy.data.objects.remove(bpy.context.object)
    for x, y, z, radius, _, *bytes in (map(float, row[:8]) for row in list(csv.reader(open('spheres.csv')))[1:]):
        ball = bpy.data.objects.new('ball', mesh)
        ball.location, ball.scale = (x, -z, y), [radius] * 3
        scene.collection.objects.link(ball)
        ball.material_slots[0].link = 'OBJECT'
        ball.material_slots[0].material = material_of(kind, [((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in bytes], radius)
    return composited(scene, emptied(scene).nodes.new('CompositorNodeRLayers'), layer)

def worst_region(first, second, covered):
    """The largest difference in a channel's mean, over the spheres' pixels in each of 8 x 6 regions that has enough."""
    sums = lambda picture: (picture * covered[..., None]).reshape(6, 16, 8, 16, -1).sum((1, 3))
    counted = sums(covered[..., None])[..., 0] >= 100
    assert counted.sum() >= 24
    return numpy.abs(sums(first)[counted] / sums(second)[counted] - 1).max()

def compare():
    depth = ours('diffuse-white.exr', 'depth')[..., 0]
    covered = depth < 1e9
    for kind in 'diffuse', 'metal', 'glass':
        for sky in 'white', 'varied':
            picture, reference = ours(f'{kind}-{sky}.exr'), cycles(kind, sky)
            worst = worst_region(picture, reference, covered)
            print(f'PROOF {kind}, {sky} sky: {picture[covered].mean() / reference[covered].mean():.4f} of Cycles, worst region {worst:.2%} off')
            assert worst < 0.02
    wrong = worst_region(ours('wrong.exr'), reference, covered)
    print(f'PROOF glass of the wrong index is caught: worst region {wrong:.2%} off')
    assert wrong > 0.02

    normal = ours('diffuse-white.exr', 'normal')[..., [0, 2, 1]] * (1, -1, 1)
    for name, layer, theirs in ('depth', depth[..., None], 'Depth'), ('normal', normal, 'Normal'), ('albedo', ours('diffuse-white.exr', 'albedo'), 'DiffCol'):
        off = numpy.median(numpy.abs(layer - cycles('diffuse', 'white', theirs))[covered])
        print(f'PROOF the {name} pass is off by {off:.4f} in the median pixel')
        assert off < 0.01
    seeds = numpy.float32([row[4] for row in list(csv.reader(open('spheres.csv')))[1:]])
    assert numpy.isin(ours('diffuse-white.exr', 'id')[..., 0][covered], seeds).all()
END

in_blender() {
  "${blender[@]}" --background --factory-startup --python-exit-code 1 \
    --python-expr "import os; os.chdir('$PWD'); exec(open('stage.py').read()); $1" >blender.log 2>&1 || {
    grep -v '^Fra:' blender.log
    exit 1
  }
  sed -n 's/^PROOF //p' blender.log
}

render() {
  "$orbfill" render scene.json -q --set "materials[0].type=$1" --set "light.environment.path=$2.exr" "${@:3}"
}

in_blender 'make_skies()'
"$orbfill" pack scene.json -q -o spheres.csv >/dev/null
for kind in diffuse metal glass; do
  for sky in white varied; do render $kind $sky -o $kind-$sky.exr; done
done
render glass varied -o wrong.exr --set 'materials[0].refraction=1.4'
in_blender 'compare()'
echo "All passed."
