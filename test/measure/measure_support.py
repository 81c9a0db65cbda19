# SPDX-License-Identifier: GPL-2.0-or-later
"""Small networks and images for the tests of `sew measure`, and the same steps in NumPy."""

import csv
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator
from PIL import Image

SIDE = 64
CLASSES = 3


def sew(*arguments, **keywords):
    return subprocess.run([os.environ["SEW_COMMAND"], *map(str, arguments)], capture_output=True, text=True, **keywords)


def measure(*arguments, out="p.csv"):
    """The command's summary, and the table of what it measured by layer and codec."""
    run = sew("measure", *arguments, f"--out={out}")
    assert run.returncode == 0, run.stderr
    with open(out.replace(".csv", "-accuracy.csv"), newline="") as file:
        return json.loads(run.stdout), {(row["after"], row["codec"]): row for row in csv.DictReader(file)}


def refusal(*arguments):
    run = sew("measure", *arguments, "--out=p.csv")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1), run.stderr
    assert not Path("p.csv").exists()
    return run.stderr


def make_network(kind, side=SIDE, half=False):
    """Three convolutions with a skip over the second, and a head of this kind."""
    random = np.random.default_rng(1)
    real = np.float16 if half else np.float32
    nodes, weights = [], []

    def constant(value):
        weights.append(numpy_helper.from_array(np.asarray(value), f"w{len(weights)}"))
        return weights[-1].name

    def add(operator, name, *inputs, **attributes):
        nodes.append(helper.make_node(operator, inputs, [name], name=name, **attributes))
        return name

    def convolve(name, source, before, after, stride):
        kernel = random.normal(0, 2.5 / stride / before**0.5, (after, before, stride, stride))
        kernel -= kernel.mean(axis=(1, 2, 3), keepdims=True)
        return add("Conv", name, source, constant(kernel.astype(real)), strides=[stride, stride])

    first = add("Relu", "first", convolve("conv1", "image", 3, 8, 2))
    second = add("Relu", "second", convolve("conv2", first, 8, 8, 1))
    joined = add("Add", "joined", first, second)
    fields = {"classifier": CLASSES, "yolov5": 5 + CLASSES, "yolov8": 4 + CLASSES, "map": 4}[kind]
    last = convolve("conv3", joined, 8, fields, 4)
    if kind == "classifier":
        last = add("Flatten", "scores", add("GlobalAveragePool", "pooled", last))
    elif kind != "map":
        flat = add("Reshape", "flat", add("Sigmoid", "shares", last), constant([1, fields, -1]))
        scales = np.array([SIDE, SIDE, SIDE / 2, SIDE / 2] + [1] * (fields - 4), real)
        last = add("Mul", "boxes", flat, constant(scales[:, None]))
        last = add("Transpose", "rows", last, perm=[0, 2, 1]) if kind == "yolov5" else last
    element = TensorProto.FLOAT16 if half else TensorProto.FLOAT
    ends = [helper.make_tensor_value_info("image", element, [1, 3, side, side])]
    ends.append(helper.make_tensor_value_info(last, element, None))
    graph = helper.make_graph(nodes, kind, ends[:1], ends[1:], weights)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def save_network(kind, path="net.onnx", **keywords):
    model = make_network(kind, **keywords)
    onnx.save(model, path)
    return model


def save_images(count, side=SIDE, folder="images"):
    """Blocks of colour with a little noise, as PNG. Returns their pixels."""
    random = np.random.default_rng(2)
    Path(folder).mkdir()
    pictures = []
    for number in range(count):
        blocks = np.kron(random.integers(0, 236, (4, 4, 3)), np.ones((side // 4 + 1, side // 4 + 1, 1)))
        pictures.append((blocks[:side, :side] + random.integers(0, 20, (side, side, 3))).astype(np.uint8))
        Image.fromarray(pictures[-1]).save(f"{folder}/{number:03}.png")
    return pictures


def evaluate(model, pixels, names=None, **tensors):
    """By ONNX's own reference. Tensors that are given replace those that the network would make."""
    part = onnx.ModelProto()
    part.CopyFrom(model)
    del part.graph.node[:]
    part.graph.node.extend(node for node in model.graph.node if node.output[0] not in tensors)
    image = (pixels.transpose(2, 0, 1)[None] / 255).astype(np.float32)
    return ReferenceEvaluator(part).run(names, {"image": image, **tensors})


def quantise(tensor, bits):
    least, most = tensor.min(axis=(2, 3), keepdims=True), tensor.max(axis=(2, 3), keepdims=True)
    step = np.maximum((most - least) / (2**bits - 1), 1e-30)
    return (np.rint((tensor - least) / step) * step + least).astype(np.float32)


def overlap(a, b):
    shared = np.prod(np.maximum(0, np.minimum(a[:2] + a[2:], b[:2] + b[2:]) - np.maximum(a[:2], b[:2])))
    return shared / (np.prod(a[2:]) + np.prod(b[2:]) - shared)


def detect(output, kind):
    """Scores, classes and boxes from the corner, after non-maximum suppression."""
    rows = output[0] if kind == "yolov5" else output[0].T
    scores = rows[:, 5:] * rows[:, 4:5] if kind == "yolov5" else rows[:, 4:]
    kept = []
    for place in np.argsort(-scores, axis=None, kind="stable"):
        row, category = divmod(int(place), CLASSES)
        box = np.array([*(rows[row, :2] - rows[row, 2:4] / 2), *rows[row, 2:4]], float)
        if scores[row, category] > 0.001 and all(c != category or overlap(box, b) <= 0.6 for _, c, b in kept):
            kept.append((float(scores[row, category]), category, box))
    corners = [(s, c, np.clip([*b[:2], *(b[:2] + b[2:])], 0, SIDE)) for s, c, b in kept[:100]]
    return [(s, c, [*b[:2], *(b[2:] - b[:2])]) for s, c, b in corners]
