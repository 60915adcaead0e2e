"""Compare the CPU time of features.Analyze with Pillow's for a thumbnail alone.

Analyze makes the encoded thumbnail, the fingerprint, the palette and the classic
vector. Pillow, with draft mode, makes only the encoded thumbnail. Both read the
same JPEGs from memory, in alternating rounds.
"""

import argparse
import io
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

PACKAGE = Path(__file__).resolve().parent.parent
THUMBNAIL = (256, 256)
PHOTOS, PASSES, ROUNDS = 24, 3, 7


def prepare(source: Path, side: int, folder: Path) -> list[bytes]:
    """Write an even sample of the photos to folder, with that longer side."""
    paths = sorted(path for path in source.rglob("*") if path.suffix.lower() in (".jpg", ".jpeg"))
    if not paths:
        sys.exit(f"no JPEGs under {source}")
    for number, path in enumerate(paths[:: max(1, len(paths) // PHOTOS)][:PHOTOS]):
        photo = Image.open(path).convert("RGB")
        scale = side / max(photo.size)
        size = (round(photo.width * scale), round(photo.height * scale))
        photo.resize(size, Image.Resampling.LANCZOS).save(folder / f"{number}.jpg", quality=90)
    return [path.read_bytes() for path in folder.glob("*.jpg")]


def pillow_ms(files: list[bytes]) -> float:
    start = time.process_time()
    for data in files * PASSES:
        photo = Image.open(io.BytesIO(data))
        photo.draft("RGB", THUMBNAIL)
        photo.thumbnail(THUMBNAIL)
        photo.save(io.BytesIO(), "JPEG", quality=80)
    return 1e3 * (time.process_time() - start) / (len(files) * PASSES)


def analyze_ms(benchmark: Path, folder: Path, count: int) -> float:
    command = [str(benchmark), "-test.run=^$", "-test.bench=AnalyzeFolder", f"-test.benchtime={count * PASSES}x"]
    output = subprocess.check_output(command, env={**os.environ, "BOWERBIRD_BENCH_PHOTOS": str(folder)}, text=True)
    return float(re.findall(r"([\d.]+) cpu-ns/op", output)[0]) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder with JPEGs, at any depth")
    parser.add_argument("--side", type=int, default=1600, help="longer side to resize them to (default 1600)")
    parser.add_argument("--tags", default="turbo", help="Go build tags (default turbo)")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        benchmark = folder / "features.test"
        subprocess.run(["go", "test", "-c", "-tags", options.tags, "-o", str(benchmark)], cwd=PACKAGE, check=True)
        files = prepare(options.photos, options.side, folder)
        rounds = [(analyze_ms(benchmark, folder, len(files)), pillow_ms(files)) for _ in range(ROUNDS)]

    ours, pillow = (statistics.median(column) for column in zip(*rounds))
    print(f"analyze_ms={ours:.2f} pillow_ms={pillow:.2f} ratio={ours / pillow:.2f}")


if __name__ == "__main__":
    main()
