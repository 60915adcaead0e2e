"""Compare the program's dinov2 vectors with those of the reference pipeline.

The reference is Pillow, and the transformers library's image processor and
PyTorch model. The program decodes, resizes and infers in its own way, so this
checks its preprocessing and its conversion of the weights together.

Needs `make neural`, and: pip install torch transformers pillow
"""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image, ImageOps
from transformers import BitImageProcessorPil, Dinov2Model

REPOSITORY = "facebook/dinov2-small"
GOAL = 0.99

Vectors = dict[Path, NDArray[np.float32]]


def reference_vectors(photos: list[Path]) -> Vectors:
    processor, model = BitImageProcessorPil.from_pretrained(REPOSITORY), Dinov2Model.from_pretrained(REPOSITORY)
    vectors = {}
    for path in photos:
        photo = ImageOps.exif_transpose(Image.open(path))
        with torch.inference_mode():
            vector = model(**processor(photo, return_tensors="pt")).pooler_output[0].numpy()
        vectors[path] = vector / np.linalg.norm(vector)
    return vectors


def program_vectors(photos: list[Path]) -> Vectors:
    program = os.environ.get("BOWERBIRD", "bin/bowerbird")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([program, "--dir", folder, "add", "--descriptor", "dinov2", *photos], check=True)
        with closing(sqlite3.connect(next(Path(folder).glob("*.db")))) as database:
            rows = database.execute("SELECT source, data FROM images JOIN vectors ON image_id = id").fetchall()
    return {Path(source): np.frombuffer(data, np.float32) for source, data in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", type=Path, help="a folder with JPEGs, at any depth")
    parser.add_argument("--count", type=int, default=50, help="how many of them to take (default 50)")
    parser.add_argument("--save", action="store_true", help="write each reference vector beside its photo, as JSON")
    options = parser.parse_args()
    photos = sorted(options.photos.resolve().rglob("*.jp*g"))
    if not photos:
        sys.exit(f"no JPEGs under {options.photos}")
    photos = photos[:: max(1, len(photos) // options.count)][: options.count]

    reference = reference_vectors(photos)
    if options.save:
        for path, vector in reference.items():
            path.with_suffix(".json").write_text(json.dumps([round(float(v), 4) for v in vector]) + "\n")
    cosines = [float(vector @ reference[path]) for path, vector in program_vectors(photos).items()]
    print(f"photos={len(cosines)} mean_cosine={np.mean(cosines):.4f} least_cosine={min(cosines):.4f} (goal {GOAL})")
    sys.exit(min(cosines) <= GOAL)


if __name__ == "__main__":
    main()
