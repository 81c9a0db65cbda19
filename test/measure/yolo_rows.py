# SPDX-License-Identifier: GPL-2.0-or-later
"""Measures Ultralytics' yolov5n.onnx at several input sizes, and prints the table of the built-in profiles."""

import argparse
import csv
import subprocess
from pathlib import Path

import onnx
from onnx import numpy_helper

SIDES = (160, 320, 416, 480, 640)
MODULES = (1, 3, 4, 6, 10)
CODECS = [f"jpeg:{quality}" for quality in (10, 20, 30, 40, 50, 60, 70, 75, 80, 90, 95)] + [
    f"int:{bits}" for bits in range(2, 9)
]


def resize(model: onnx.ModelProto, side: int) -> onnx.ModelProto:
    """The export at 640 pixels has its grids as constants. The weights stay as they are."""
    resized = onnx.ModelProto()
    resized.CopyFrom(model)
    for dimension in resized.graph.input[0].type.tensor_type.shape.dim[2:]:
        dimension.dim_value = side
    resized.graph.output[0].type.tensor_type.shape.dim[1].dim_value = 63 * side * side // 1024
    for node in resized.graph.node:
        if node.op_type != "Constant":
            continue
        value = numpy_helper.to_array(node.attribute[0].t).copy()
        if value.ndim == 5:  # the cells' places, or their anchors
            cells = value.shape[2] * side // 640
            value = value[:, :, :cells, :cells]
        elif value.shape == (5,):  # 1, anchors, fields, rows, columns
            value[3:] = value[3:] * side // 640
        elif value.shape == (3,) and value[2] == 85:  # 1, boxes, fields
            value[1] = value[1] * side * side // 640**2
        node.attribute[0].t.CopyFrom(numpy_helper.from_array(value))
    return resized


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("sew", "model", "images", "labels", "work"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    arguments = parser.parse_args()
    work: Path = arguments.work
    work.mkdir(parents=True, exist_ok=True)
    models = [work / f"{side}.onnx" for side in SIDES]
    for side, path in zip(SIDES, models, strict=True):
        onnx.save(resize(onnx.load(arguments.model), side), path)
    command = [arguments.sew, "measure", *models, f"--images={arguments.images}", f"--labels={arguments.labels}"]
    command += ["--codecs=" + ",".join(CODECS), "--cuts=" + ",".join(f"model.{module}" for module in MODULES)]
    subprocess.run([*command, f"--out={work}/yolov5n.csv"], check=True, stdout=subprocess.DEVNULL)

    print("// SPDX-License-Identifier: GPL-2.0-or-later")
    print("// Written by test/measure/yolo_rows.py; doc/measuring.md has the method.")
    with open(work / "yolov5n-accuracy.csv", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: (int(row["model"]), ["none", *CODECS].index(row["codec"])))
    for row in rows:
        cut = 0 if row["after"] == "input" else 1 + int(row["after"].split("/")[1].removeprefix("model."))
        if (cut > 0) == row["codec"].startswith("int"):
            times = [f"{1000 * float(row[name]):.0f}" for name in ("encode_ms", "decode_ms")]
            sizes = [f"{float(row[name]):.0f}" for name in ("bytes", "bytes_sd")]
            cells = [row["model"], str(cut), f'"{row["codec"]}"', *sizes, *times, f"{float(row['accuracy']):.4f}"]
            print("{" + ", ".join(cells) + "},")


if __name__ == "__main__":
    main()
