# SPDX-License-Identifier: GPL-2.0-or-later

import io
import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import onnx
import pytest
from measure_support import (
    SIDE,
    detect,
    evaluate,
    measure,
    quantise,
    refusal,
    save_images,
    save_network,
    sew,
)
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

BASIC = ["net.onnx", "--images=images"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def score_by_coco(images, labels, results):
    truth = {"images": [], "annotations": [], "categories": [{"id": category} for category in range(80)], "info": {}}
    for path in sorted(Path(images).iterdir()):
        width, height = Image.open(path).size
        truth["images"].append({"id": int(path.stem)})
        for line in Path(labels, path.stem + ".txt").read_text().splitlines():
            category, x, y, w, h = map(float, line.split())
            box = [(x - w / 2) * width, (y - h / 2) * height, w * width, h * height]
            entry = {"image_id": int(path.stem), "category_id": int(category), "bbox": box, "area": box[2] * box[3]}
            truth["annotations"].append({**entry, "id": len(truth["annotations"]) + 1, "iscrowd": 0})
    coco = COCO()
    coco.dataset = truth
    coco.createIndex()
    evaluation = COCOeval(coco, coco.loadRes(results), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    return evaluation.stats[0]


def label_roughly(found):
    """Some of each image's detections, moved a little, so that scores lie between 0 and 1."""
    random = np.random.default_rng(3)
    Path("labels").mkdir()
    for number, detections in enumerate(found):
        lines = []
        for _, category, (x, y, w, h) in detections[:12:2]:
            box = np.array([x + w / 2, y + h / 2, w * random.uniform(0.7, 1), h * random.uniform(0.7, 1)]) / SIDE
            lines.append(f"{category} " + " ".join(map(str, box)) + "\n")
        Path(f"labels/{number:03}.txt").write_text("".join(lines))


@pytest.mark.parametrize("kind", ["yolov5", "yolov8"])
def test_detectors_score_as_numpy_and_pycocotools_say(kind):
    model, pictures = save_network(kind), save_images(12)

    def find(pixels, **tensors):
        return detect(evaluate(model, pixels, **tensors)[0], kind)

    def score(found):
        results = [
            {"image_id": number, "score": score, "category_id": category, "bbox": box}
            for number, detections in enumerate(found)
            for score, category, box in detections
        ]
        return score_by_coco("images", "labels", results)

    def after_two_bits(pixels):  # both tensors cross that cut
        first, second = evaluate(model, pixels, ["first", "second"])
        return find(pixels, first=quantise(first, 2), second=quantise(second, 2))

    untouched = [find(pixels) for pixels in pictures]
    label_roughly(untouched)
    jpegs = [io.BytesIO() for _ in pictures]
    for pixels, jpeg in zip(pictures, jpegs, strict=True):
        Image.fromarray(pixels).save(jpeg, "JPEG", quality=20)
    summary, rows = measure(*BASIC, "--labels=labels", "--cuts=second", "--codecs=none,jpeg:20,int:2")

    assert (summary["kind"], summary["metric"]) == (kind, "mAP 50-95")
    assert summary["cut_difference"] < 1e-5
    expected = {
        ("second", "none"): score(untouched),
        ("second", "int:2"): score(map(after_two_bits, pictures)),
        ("input", "jpeg:20"): score(find(np.asarray(Image.open(jpeg))) for jpeg in jpegs),
    }
    assert len({round(value, 2) for value in expected.values()}) == 3
    assert {key: float(rows[key]["accuracy"]) for key in expected} == pytest.approx(expected, abs=0.002)
    sizes = [len(jpeg.getvalue()) for jpeg in jpegs]
    assert float(rows["input", "jpeg:20"]["bytes"]) == pytest.approx(np.mean(sizes), rel=0.02)
    assert float(rows["input", "jpeg:20"]["bytes_sd"]) == pytest.approx(np.std(sizes, ddof=1), rel=0.1)
    assert float(rows["second", "none"]["bytes"]) == 2 * 8 * 32 * 32 * 4
    assert float(rows["second", "int:2"]["bytes"]) < 2 * 8 * 32 * 32 / 4


def test_a_classifier_is_scored_by_its_top_class_with_or_without_labels():
    model = save_network("classifier", side=56)
    pictures = [pixels[4:60, 4:60] for pixels in save_images(30)]
    whole = np.array([evaluate(model, pixels)[0].argmax() for pixels in pictures])
    cuts = [quantise(evaluate(model, pixels, ["first"])[0], 1) for pixels in pictures]
    coded = np.array([evaluate(model, p, first=cut)[0].argmax() for p, cut in zip(pictures, cuts, strict=True)])
    labels = np.where(np.arange(30) % 5 == 0, (whole + 1) % 3, whole)
    Path("labels").mkdir()
    for number, label in enumerate(labels):
        Path(f"labels/{number:03}.txt").write_text(f"{label}\n")
    options = [*BASIC, "--cuts=first", "--codecs=int:1", "--mean=0", "--std=1"]

    summary, rows = measure(*options, "--labels=labels")
    assert (summary["metric"], summary["networks"][0]["accuracy"]) == ("top-1", 0.8)
    assert float(rows["first", "int:1"]["accuracy"]) == pytest.approx(np.mean(coded == labels), abs=1e-6)
    # With an image in each group, the jackknife is Student's interval of the mean.
    assert summary["networks"][0]["accuracy_ci95"] == pytest.approx(2.045 * (0.8 * 0.2 / 29) ** 0.5, rel=1e-3)
    summary, rows = measure(*options)
    assert (summary["metric"], summary["networks"][0]["accuracy"]) == ("top-1 agreement", 1)
    assert float(rows["first", "int:1"]["accuracy"]) == pytest.approx(np.mean(coded == whole), abs=1e-6)
    assert np.mean(coded == whole) < 1


def test_integer_tensors_are_quantised_too():
    model = save_network("classifier")
    model.graph.input[0].type.tensor_type.elem_type = onnx.TensorProto.UINT8
    model.graph.input[0].name = "bytes"
    model.graph.node.insert(0, onnx.helper.make_node("Cast", ["bytes"], ["image"], to=onnx.TensorProto.FLOAT))
    onnx.save(model, "net.onnx")
    save_images(30)
    _, rows = measure(*BASIC, "--cuts=1", "--codecs=int:8,int:1")
    assert float(rows["input", "int:1"]["accuracy"]) < float(rows["input", "int:8"]["accuracy"]) == 1
    assert float(rows["input", "int:1"]["bytes"]) < 3 * SIDE * SIDE / 8


def test_the_profile_runs_with_what_was_measured():
    save_network("yolov8")
    save_images(8)
    _, rows = measure(*BASIC, "--cuts=1", "--codecs=jpeg:50")
    jpeg = rows["input", "jpeg:50"]
    options = ["--profile=p.csv", "--controller=fixed:3", "--wifi=1Mbps", "--cell=1Gbps", "--duration=100s"]
    run = json.loads(sew("run", *options).stdout)
    assert run["accuracy"] == float(jpeg["accuracy"]) < 1
    assert run["cell_bytes"] / run["frames"] == pytest.approx(float(jpeg["bytes"]), rel=0.01)
    sending = 0.7 * 8 * float(jpeg["bytes"]) / 1e3
    assert run["energy_mj_per_frame"] == pytest.approx(float(jpeg["encode_ms"]) + sending, rel=0.01)


def test_models_and_sizes_share_a_profile_and_the_first_is_the_reference():
    save_network("classifier", side="side")
    save_network("classifier", "half.onnx", side="side", half=True)
    save_images(20)
    summary, _ = measure("half.onnx", *BASIC, "--imageSize=64,32", "--codecs=none", "--cuts=1")
    networks = summary["networks"]
    assert [(each["model"], each["image_size"]) for each in networks] == [
        (model, size) for model in ("half", "net") for size in ("64x64", "32x32")
    ]
    assert networks[0]["accuracy"] == networks[2]["accuracy"] == 1 > networks[1]["accuracy"]
    assert networks[0]["mflops"] == 4 * networks[1]["mflops"]


def test_files_as_people_have_them_give_the_same():
    model = save_network("yolov5")
    pictures = save_images(8)
    for number, pixels in enumerate(pictures):
        Image.fromarray(pixels).save(f"images/{number:03}.png", "JPEG", quality=100, subsampling=0)
    label_roughly(detect(evaluate(model, pixels)[0], "yolov5") for pixels in pictures)
    options = [*BASIC, "--labels=labels", "--cuts=1", "--codecs=none"]
    clean = measure(*options)[0]["networks"][0]["accuracy"]

    # Each of Exif's eight orientations, with the turn that it undoes.
    turns = [None, 0, 3, 1, 5, 2, 6, 4]
    for number, (pixels, turn) in enumerate(zip(pictures, turns, strict=True)):
        exif = Image.Exif()
        exif[0x112] = number + 1
        image = Image.fromarray(pixels) if turn is None else Image.fromarray(pixels).transpose(turn)
        os.remove(f"images/{number:03}.png")
        image.save(f"images/{number:03}.JPG", quality=100, subsampling=0, exif=exif)
        label = Path(f"labels/{number:03}.txt")
        label.write_text("\ufeff" + label.read_text().replace(" ", "\t").replace("\n", " \r\n\r\n"), newline="")
    Path("images/._000.JPG").write_text("a Mac's fork")
    Path("labels/classes.txt").write_text("cat\ndog\nbird\n")
    onnx.save(model, "net.onnx", save_as_external_data=True, location="net.data", size_threshold=200)
    assert measure(*options)[0]["networks"][0]["accuracy"] == pytest.approx(clean, abs=0.01)


def test_a_killed_measurement_resumes_with_the_same_result():
    save_network("yolov5", side=256)
    save_images(150)
    options = [*BASIC, "--jobs=1"]
    _, whole = measure(*options, out="whole.csv")
    size = Path("whole-work.sqlite").stat().st_size
    with subprocess.Popen([os.environ["SEW_COMMAND"], "measure", *options, "--out=p.csv"]) as process:
        while process.poll() is None and sum(path.stat().st_size for path in Path().glob("p-work.sqlite")) < size / 5:
            time.sleep(0.002)
        process.send_signal(signal.SIGKILL)
    assert not Path("p.csv").exists()
    time.sleep(0.5)  # until its child has gone too
    summary, resumed = measure(*options)
    assert 0 < summary["images_resumed"] < 150
    assert [(row["bytes"], row["accuracy"]) for row in resumed.values()] == [
        (row["bytes"], row["accuracy"]) for row in whole.values()
    ]
    shutil.copy("images/001.png", "images/changed.png")
    Image.open("images/000.png").rotate(90).save("images/000.png")
    assert measure(*options)[0]["images_resumed"] == 150


def test_bad_input_gets_one_line():
    save_network("yolov5")
    save_network("map", "map.onnx")
    save_network("classifier", "classifier.onnx")
    Path("none").mkdir()
    assert "holds no JPEG or PNG" in refusal("net.onnx", "--images=none")
    save_images(3)
    assert "neither a YOLOv5- or YOLOv8-style detector nor a classifier" in refusal("map.onnx", "--images=images")
    assert "same task" in refusal(*BASIC, "classifier.onnx")
    assert "is not none, jpeg:QUALITY or int:BITS" in refusal(*BASIC, "--codecs=webp")
    assert "is no layer" in refusal(*BASIC, "--cuts=fourth")
    assert "3 of 3 images have no file" in refusal(*BASIC, "--labels=none")
    for text, words in [("3 .5 .5 .1 .1", "from 0 to 2"), ("0 32 32 8 8", "not a share"), ("1", "a centre and a size")]:
        for number in range(3):
            Path(f"none/{number:03}.txt").write_text(text)
        assert words in refusal(*BASIC, "--labels=none")
    for path in ("images/001.png", "net.onnx"):
        assert "which the command reads" in refusal(*BASIC, f"--detections={path}")
    assert "is taken" in refusal(*BASIC, "--detections=p-work.sqlite")
    Path("p-work.sqlite").write_text("my notes")
    assert "sew did not write it" in refusal(*BASIC)
    assert Path("p-work.sqlite").read_text() == "my notes"
    for ending in ("png", "jpg"):
        path = Path(f"images/cut.{ending}")
        Image.open("images/000.png").save(path)
        path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
        assert f"cannot read the image {path}" in refusal(*BASIC)
        path.unlink()


@pytest.mark.skipif("SEW_DATA_DIR" not in os.environ, reason="needs the real model and images")
def test_yolov5n_meets_an_independent_measurement():
    data = Path(os.environ["SEW_DATA_DIR"])
    images, labels = data / "images/images", data / "images/labels"
    options = [f"--images={images}", f"--labels={labels}", "--cuts=model.3", "--detections=found.json"]
    summary, rows = measure(data / "models/yolov5n.onnx", *options, "--codecs=none,jpeg:75,jpeg:10,int:8,int:2")
    accuracy = summary["networks"][0]["accuracy"]
    assert accuracy == pytest.approx(score_by_coco(images, labels, "found.json"), abs=1e-4)
    assert summary["cut_difference"] < 1e-5
    cut = "/model.3/act/Mul"
    for key, size, expected in [
        (("input", "none"), 1_228_800, 0.331),
        (("input", "jpeg:75"), 49_196, 0.337),
        (("input", "jpeg:10"), 12_300, 0.099),
        ((cut, "int:8"), 262_322, 0.332),
        ((cut, "int:2"), None, 0.277),
    ]:
        assert float(rows[key]["accuracy"]) == pytest.approx(expected, abs=0.02)
        assert size is None or float(rows[key]["bytes"]) == pytest.approx(size, rel=0.05)
