"""Compare the program's pictures per CPU second with those of Python's onnxruntime.

Python runs the model's float32 file, and the program the form that `bowerbird
model list` names. Both use one thread, at the same time, so that other load on
the machine slows them alike. The program's time is all of `bowerbird add`:
loading the model, decoding, thumbnails and storage too. Python's is that of
loading the model, decoding, preprocessing and inference; and of inference alone.
Each figure is the median of the runs.

Needs `make neural`, and: pip install onnxruntime==1.31.1 pillow
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # must be set before the runtime loads

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image

PROGRAM = os.environ.get("BOWERBIRD", "bin/bowerbird")
SIDE = 224

Preprocess = Callable[[Image.Image], NDArray[np.float64]]


def for_dinov2(photo: Image.Image) -> NDArray[np.float64]:
    width, height = (side * 256 // min(photo.size) for side in photo.size)
    left, top = (width - SIDE) // 2, (height - SIDE) // 2
    crop = photo.resize((width, height), Image.Resampling.BICUBIC).crop((left, top, left + SIDE, top + SIDE))
    return np.asarray((np.asarray(crop) / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225], np.float64)


def for_siglip2(photo: Image.Image) -> NDArray[np.float64]:
    return np.asarray(photo.resize((SIDE, SIDE), Image.Resampling.BILINEAR), np.float64) / 127.5 - 1


PREPROCESS: dict[str, Preprocess] = {"siglip2": for_siglip2, "dinov2": for_dinov2}
GOALS = {"siglip2": 2.5, "dinov2": 0.9}


def python_seconds(model: str, preprocess: Preprocess, photos: list[Path], batch: int) -> tuple[float, float]:
    """Return the CPU time of the whole pipeline, and of its inference."""
    start, inference = time.process_time(), 0.0
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    for first in range(0, len(photos), batch):
        crops = [preprocess(Image.open(path).convert("RGB")) for path in photos[first : first + batch]]
        pixels = np.ascontiguousarray(np.stack(crops).transpose(0, 3, 1, 2), np.float32)
        before = time.process_time()
        session.run(None, {"pixel_values": pixels})
        inference += time.process_time() - before
    return time.process_time() - start, inference


def ready_model(name: str) -> dict[str, str]:
    """Return what the program says of a model, after the work that it does only once."""
    command = [PROGRAM, "model", "get", name, "--json"]
    done = subprocess.run(command, env={**os.environ, "BOWERBIRD_OFFLINE": "1"}, capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{name} is not ready: run `make neural`")
    model: dict[str, str] = json.loads(done.stdout)
    return model


def run(model: dict[str, str], photos: list[Path], batch: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        command = [PROGRAM, "--dir", folder, "add", "--descriptor", model["name"], *map(str, photos)]
        program = subprocess.Popen(command, env={**os.environ, "BOWERBIRD_THREADS": "1"})
        pipeline, inference = python_seconds(model["file"], PREPROCESS[model["name"]], photos, batch)
        _, status, usage = os.wait4(program.pid, 0)
    if status != 0:
        sys.exit("`bowerbird add` failed")
    ours, n = usage.ru_utime + usage.ru_stime, len(photos)
    rates = {"program": n / ours, "python": n / pipeline, "inference": n / inference}
    return rates | {"ratio": pipeline / ours, "ratio_to_inference": inference / ours}


def describe(figures: dict[str, float]) -> str:
    return " ".join(f"{name}={value:.2f}" for name, value in figures.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", type=Path, help="a folder with different JPEGs, at any depth")
    parser.add_argument("--descriptor", choices=PREPROCESS, default="siglip2", help="the model (default siglip2)")
    parser.add_argument("--runs", type=int, default=5, help="how many times to measure (default 5)")
    parser.add_argument("--count", type=int, default=100, help="how many photos to take (default 100)")
    parser.add_argument("--batch", type=int, default=1, help="Python's batch size (default 1)")
    options = parser.parse_args()
    photos = sorted(options.photos.rglob("*.jp*g"))
    if not photos:
        sys.exit(f"no JPEGs under {options.photos}")
    photos = photos[:: max(1, len(photos) // options.count)][: options.count]
    model, goal, runs = ready_model(options.descriptor), GOALS[options.descriptor], []
    for _ in range(options.runs):
        runs.append(run(model, photos, options.batch))
        print(describe(runs[-1]), flush=True)
    medians = {name: median(figures[name] for figures in runs) for name in runs[0]}
    print(f"pictures per CPU second, {model['form']} form, median: {describe(medians)} (goal: ratio={goal})")
    sys.exit(medians["ratio"] < goal)


if __name__ == "__main__":
    main()
