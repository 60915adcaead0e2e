"""Compare the program's pictures per CPU second with those of Python's onnxruntime.

Both run the same dinov2 file on one thread, at the same time, so that other load
on the machine slows them alike. The program's time is all of `bowerbird add`:
loading the model, decoding, thumbnails and storage too. Python's is that of
loading the model, decoding, preprocessing and inference; and of inference alone.

Needs `make neural`, and: pip install onnxruntime==1.31.1 pillow
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # must be set before the runtime loads

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image

PROGRAM = os.environ.get("BOWERBIRD", "bin/bowerbird")
SHORTER_SIDE, CROP = 256, 224
MEAN, DEVIATION = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])
GOAL = 0.9


def preprocess(path: Path) -> NDArray[np.float32]:
    photo = Image.open(path).convert("RGB")
    width, height = (side * SHORTER_SIDE // min(photo.size) for side in photo.size)
    left, top = (width - CROP) // 2, (height - CROP) // 2
    crop = photo.resize((width, height), Image.Resampling.BICUBIC).crop((left, top, left + CROP, top + CROP))
    return np.asarray((np.asarray(crop) / 255 - MEAN) / DEVIATION, np.float32).transpose(2, 0, 1)


def python_seconds(model: str, photos: list[Path], batch: int) -> tuple[float, float]:
    """Return the CPU time of the whole pipeline, and of its inference."""
    start, inference = time.process_time(), 0.0
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    for first in range(0, len(photos), batch):
        pixels = np.stack([preprocess(path) for path in photos[first : first + batch]])
        before = time.process_time()
        session.run(None, {"pixel_values": pixels})
        inference += time.process_time() - before
    return time.process_time() - start, inference


def model_file() -> str:
    listed = subprocess.check_output([PROGRAM, "model", "list", "--json"], text=True)
    file: str = next(m["file"] for m in map(json.loads, listed.splitlines()) if m["name"] == "dinov2")
    return file or sys.exit("dinov2 is not downloaded: run `make neural`")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", type=Path, help="a folder with different JPEGs, at any depth")
    parser.add_argument("--count", type=int, default=100, help="how many of them to take (default 100)")
    parser.add_argument("--batch", type=int, default=1, help="Python's batch size (default 1)")
    options = parser.parse_args()
    photos = sorted(options.photos.rglob("*.jp*g"))
    if not photos:
        sys.exit(f"no JPEGs under {options.photos}")
    photos, model = photos[:: max(1, len(photos) // options.count)][: options.count], model_file()

    with tempfile.TemporaryDirectory() as folder:
        command = [PROGRAM, "--dir", folder, "add", "--descriptor", "dinov2", *map(str, photos)]
        program = subprocess.Popen(command, env={**os.environ, "BOWERBIRD_THREADS": "1"})
        pipeline, inference = python_seconds(model, photos, options.batch)
        _, status, usage = os.wait4(program.pid, 0)
    if status != 0:
        sys.exit("`bowerbird add` failed")
    ours, n = usage.ru_utime + usage.ru_stime, len(photos)
    print(f"pictures per CPU second: program={n / ours:.2f} python={n / pipeline:.2f} inference={n / inference:.2f}")
    print(f"ratio={pipeline / ours:.2f} (goal {GOAL}) ratio_to_inference={inference / ours:.2f}")
    sys.exit(pipeline / ours < GOAL)


if __name__ == "__main__":
    main()
