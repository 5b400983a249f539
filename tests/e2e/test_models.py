"""Users' own models. Each odd file must be drawn as a plain one that means the same."""

import base64
import json
import struct
import subprocess
import zlib

from harness import ProgramTest

GREEN, RED, BLACK, WHITE = (0, 200, 0, 255), (200, 0, 0, 255), (0, 0, 0, 255), (255,) * 4

# A spike whose point is at +z.
POINTS = [(-1, 0, -2), (1, 0, -2), (1, 1, -2), (-1, 1, -2), (0, 0, 2)]
FACES = [(0, 3, 2), (0, 2, 1), (0, 1, 4), (1, 2, 4), (2, 3, 4), (3, 0, 4)]

# Four by four pixels, of which only the top right quarter is green.
QUARTERED = [[RED, RED, GREEN, GREEN]] * 2 + [[RED] * 4] * 2
ON_RED, ON_GREEN = (0.25, 0.25), (0.75, 0.25)  # From the top left.
FIRST_TEXTURE = {"index": 0}


def png(rows):
    def chunk(kind, data):
        return (struct.pack(">I", len(data)) + kind + data
                + struct.pack(">I", zlib.crc32(kind + data)))
    pixels = b"".join(b"\0" + bytes(sum(row, ())) for row in rows)
    return (b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))


def data_uri(data, kind="image/png"):
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def spike_buffer(uvs=(ON_RED, ON_GREEN), faces=FACES):
    corners = [POINTS[index] for face in faces for index in face]
    floats = sum(corners, ()) + uvs[0] * len(corners) + uvs[1] * len(corners)
    return struct.pack(f"<{len(floats)}f", *floats)


def gltf(images=([[GREEN]],), paint=None, buffer=None, sampler=None, **material):
    """An image is its rows of pixels or its URI; the buffer is its bytes or its URI."""
    buffer = buffer or spike_buffer()
    count = 3 * len(FACES)
    paint = {"baseColorTexture": FIRST_TEXTURE} if paint is None else paint
    return json.dumps({
        "asset": {"version": "2.0"}, "extensionsUsed": ["KHR_texture_transform"],
        "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": paint, **material}],
        "samplers": [sampler or {}],
        "textures": [{"source": index, "sampler": 0} for index in range(len(images))],
        "images": [{"uri": image if isinstance(image, str) else data_uri(png(image))}
                   for image in images],
        "buffers": [{"byteLength": 28 * count, "uri": buffer if isinstance(buffer, str)
                     else data_uri(buffer, "application/octet-stream")}],
        "bufferViews": [{"buffer": 0, "byteOffset": start * count, "byteLength": size * count}
                        for start, size in ((0, 12), (12, 8), (20, 8))],
        "accessors": [{"bufferView": view, "componentType": 5126, "count": count, "type": kind}
                      for view, kind in enumerate(("VEC3", "VEC2", "VEC2"))]})


def glb(text):
    """The same document in glTF's binary container, with its buffer in the second chunk."""
    document = json.loads(text)
    buffer = base64.b64decode(document["buffers"][0].pop("uri").split(",")[1])
    data = json.dumps(document).encode()
    data += b" " * (-len(data) % 4)
    chunks = (struct.pack("<I4s", len(data), b"JSON") + data
              + struct.pack("<I4s", len(buffer), b"BIN") + buffer)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def transformed(**transform):
    return {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": transform}}}


def obj(*libraries):
    """The spike with its point at -z, and with every corner on QUARTERED's bottom left."""
    return "\n".join([*(f"mtllib {name}" for name in libraries), "usemtl hull", "vt 0.25 0.25",
                      *(f"v {-x} {y} {-z}" for x, y, z in POINTS),
                      *("f " + " ".join(f"{i + 1}/1" for i in face) for face in FACES), ""])


def fbx(up):
    """The spike as a program with that up axis saves it, in inches."""
    points = [(x, -z, y) for x, y, z in POINTS] if up == "z" else POINTS
    axes = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1} if up == "z" else {"UpAxis": 1}
    settings = "\n".join(f'P: "{key}", "int", "Integer", "",{axes[key]}' for key in axes)
    corners = [index for a, b, c in FACES for index in (a, b, ~c)]
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{\nFBXHeaderVersion: 1003\nFBXVersion: 7400\n}}
GlobalSettings: {{\nProperties70: {{\n{settings}
P: "UnitScaleFactor", "double", "Number", "",2.54\n}}\n}}
Objects: {{
Geometry: 1, "Geometry::spike", "Mesh" {{
Vertices: *15 {{\na: {",".join(map(str, sum(points, ())))}\n}}
PolygonVertexIndex: *18 {{\na: {",".join(map(str, corners))}\n}}\n}}
Model: 2, "Model::spike", "Mesh" {{\nVersion: 232\n}}\n}}
Connections: {{\nC: "OO",2,0\nC: "OO",1,2\n}}
"""


class Models(ProgramTest):
    references = {}

    def picture(self, name, contents, *options):
        shot = self.folder / "shot.png"
        shot.unlink(missing_ok=True)
        done = self.run_hover("race", "--model", self.write(name, contents), *options, "--headless",
                              "--opponents", 0, "--seconds", 0.1, "--seed", 1, "--size", "240x150",
                              "--screenshot", shot)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return subprocess.check_output(["convert", shot, "-depth", "8", "rgb:-"])

    def assert_alike(self, got, wanted):
        """A few pixels on an outline may round either way; the hull covers some hundreds."""
        self.assertLess(sum(abs(a - b) > 6 for a, b in zip(got, wanted, strict=True)), 12)

    def assert_plain(self, name, contents, *options, material="Kd 0 0.7843 0"):
        """It looks as the OBJ spike does, point first and in one material with no texture."""
        if material not in self.references:
            self.write("plain/plain.mtl", f"newmtl hull\n{material}\n")
            self.references[material] = self.picture("plain/plain.obj", obj("plain.mtl"))
        self.assert_alike(self.picture(name, contents, *options), self.references[material])

    def assert_gltf_plain(self, contents, name="ship.gltf", **reference):
        self.assert_plain(name, contents, "--model-turn", 180, **reference)

    def test_a_gltf_craft_faces_forward(self):
        self.assert_plain("ship.gltf", gltf())
        self.assert_plain("ship.glb", glb(gltf()))

    def test_a_given_turn_replaces_the_default(self):
        self.assert_gltf_plain(gltf())
        with self.assertRaises(AssertionError):
            self.assert_plain("ship.gltf", gltf(), "--model-turn", 0)

    def test_uris_are_percent_decoded_but_the_models_own_folder_is_not(self):
        self.write("100%25/green é.png", png([[GREEN]]))
        self.write("100%25/my parts/hull é.bin", spike_buffer())
        self.assert_gltf_plain(gltf(["green%20%C3%A9.png"], buffer="my%20parts/hull%20%C3%A9.bin"),
                               "100%25/ship.gltf")

    def test_a_texture_transform_moves_the_texture(self):
        self.assert_gltf_plain(gltf([QUARTERED], transformed(offset=[0.5, 0])))

    def test_a_material_names_its_uv_set(self):
        self.assert_gltf_plain(gltf([QUARTERED], {"baseColorTexture": {"index": 0, "texCoord": 1}}))

    def test_a_texture_transform_names_its_uv_set(self):
        ship = gltf([QUARTERED], transformed(texCoord=1))
        self.assert_gltf_plain(ship)
        self.assert_gltf_plain(glb(ship), "ship.glb")

    def test_a_sampler_clamps_or_mirrors(self):
        for wrap in (33071, 33648):
            self.assert_gltf_plain(
                gltf([QUARTERED], transformed(offset=[1, 0]), sampler={"wrapS": wrap}))

    def test_a_dark_emissive_map_gives_no_light(self):
        self.assert_gltf_plain(gltf([[[GREEN]], [[BLACK]]], emissiveFactor=[1, 1, 1],
                                    emissiveTexture={"index": 1}))

    def test_the_emissive_factor_multiplies_a_map_with_its_own_uv_set(self):
        def ship(image, factor, uv_set):
            return self.picture("ship.gltf", gltf(
                [image], {"baseColorFactor": [0, 0, 0, 1]}, emissiveFactor=factor,
                emissiveTexture={"index": 0, "texCoord": uv_set}))
        green = ship(QUARTERED, [1, 1, 1], 1)
        self.assertGreater(sum(g - max(r, b) > 170 for r, g, b in zip(*[iter(green)] * 3)), 100)
        self.assert_alike(ship([[(255, 200, 255, 255)]], [0, 1, 0], 0), green)

    def test_a_gltf_texture_does_not_colour_the_glow(self):
        picture = self.picture("ship.gltf", gltf(emissiveFactor=[1, 0, 0]))
        pixels = zip(*[iter(picture)] * 3)
        self.assertGreater(sum(r > 240 and g > 80 and b < 40 for r, g, b in pixels), 100)

    def test_gltf_colours_are_linear(self):
        green = ((200 / 255 + 0.055) / 1.055) ** 2.4
        self.assert_gltf_plain(gltf(paint={"baseColorFactor": [0, green, 0, 1]}))

    def test_a_two_sided_face_is_seen_from_behind(self):
        inside_out = spike_buffer(faces=[face[::-1] for face in FACES])
        self.assert_gltf_plain(gltf(buffer=inside_out, doubleSided=True))

    def test_an_alpha_mask_cuts_holes(self):
        def ship(colour):
            return self.picture("ship.gltf", gltf([[[colour]]], alphaMode="MASK"))
        self.assert_alike(ship((0, 200, 0, 0)), ship((200, 0, 0, 0)))
        self.assert_gltf_plain(gltf(alphaMode="MASK"))

    def test_a_material_finds_its_texture_beside_its_own_library(self):
        for folder, name, colour in (("other", "fin", RED), ("paints", "hull", GREEN)):
            self.write(f"{folder}/skin.mtl", f"newmtl {name}\r\nKd 1 1 1\r\nmap_Kd skin.png\r\n")
            self.write(f"{folder}/skin.png", png([[colour]]))
        self.write("skin.png", png([[RED]]))
        self.assert_plain("ship.obj", obj("other/skin.mtl", "paints\\skin.mtl"))

    def test_a_path_from_windows_is_followed_as_far_as_it_matches(self):
        self.write("textures/skin.png", png([[GREEN]]))
        self.write("skin.mtl", "newmtl hull\nKd 1 1 1\nmap_Kd C:\\art\\Textures\\Skin.PNG\n")
        self.assert_plain("ship.obj", obj("skin.mtl"))

    def test_an_mtl_map_is_scaled_and_moved(self):
        self.write("skin.png", png(QUARTERED))
        self.write("skin.mtl", "newmtl hull\nKd 1 1 1\nmap_Kd -o 0 0.5 0 -s 3 1 1 skin.png\n")
        self.assert_plain("ship.obj", obj("skin.mtl"))

    def test_an_mtl_map_needs_no_colour_beside_it(self):
        self.write("skin.png", png([[GREEN]]))
        for colour in ("", "Kd 0 0 0\n"):
            self.write("skin.mtl", f"newmtl hull\n{colour}map_Kd skin.png\n")
            self.assert_plain("ship.obj", obj("skin.mtl"))

    def test_an_fbx_stands_on_the_axis_that_it_declares(self):
        for up in "yz":
            size = self.result("model", "info", self.write("ship.fbx", fbx(up)))["size"]
            self.assertEqual([round(side, 4) for side in size], [2, 1, 4])
        upright = self.picture("ship.fbx", fbx("y"))
        self.assert_alike(self.picture("ship.fbx", fbx("z")), upright)
        self.assert_alike(self.picture("ship.fbx", fbx("z"), "--model-up", "z"), upright)

    def test_every_command_names_a_missing_texture_once(self):
        ship = self.write("ship.gltf", gltf(["gone.png"]))
        scene = self.write("scene.ini", "[body rock]\nshape = hull\nfile = ship.gltf\n")
        brief = ("--headless", "--seconds", 0.1)
        for words in (("model", "info", ship), ("model", "info", ship, "--json"),
                      ("race", "--model", ship, *brief), ("arena", "--model", ship, *brief),
                      ("race", "--model", ship, *brief, "--screenshot", self.folder / "shot.png"),
                      ("simulate", scene, "--seconds", 0.1)):
            done = self.run_hover(*words)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertEqual(done.stderr.count('"gone.png" cannot be found'), 1, words)

    def test_a_damaged_texture_and_a_missing_library_are_named(self):
        self.write("skin.png", "not a picture")
        for name, contents, cause in (("ship.gltf", gltf(["skin.png"]), '"skin.png" is damaged'),
                                      ("ship.obj", obj("gone.mtl"), '"gone.mtl" cannot be found')):
            self.assertIn(cause, self.run_hover("model", "info", self.write(name, contents)).stderr)

    def test_a_library_may_start_with_a_byte_order_mark(self):
        self.write("skin.png", png([[GREEN]]))
        self.write("skin.mtl", "\ufeffnewmtl hull\nmap_Kd skin.png\n".encode())
        self.assert_plain("ship.obj", obj("skin.mtl"))

    def test_a_material_in_no_library_and_a_texture_with_no_uvs_are_named(self):
        self.write("fin.mtl", "newmtl fin\nKd 1 0 0\n")
        self.write("grey.mtl", "newmtl hull\nKd 0.6 0.6 0.6\n")
        bare = json.loads(gltf())
        bare["meshes"][0]["primitives"][0]["attributes"] = {"POSITION": 0}
        for name, contents, cause in (("ship.obj", obj("fin.mtl"), '"hull" is in no library'),
                                      ("ship.obj", obj("fin.mtl", "gone.mtl"), '"hull" is in no'),
                                      ("ship.gltf", json.dumps(bare), "but no UVs")):
            self.assertIn(cause, self.run_hover("model", "info", self.write(name, contents)).stderr)
        grey = self.run_hover("model", "info", self.write("ship.obj", obj("grey.mtl")))
        self.assertEqual(grey.stderr, "")
