"""Compare the program's vectors with those of the reference pipeline.

The reference is Pillow, and the transformers library's processors and PyTorch
models. The program decodes, resizes and infers in its own way, so this checks
its preprocessing and its conversion of the weights together, in the exact form.

With --save, the reference goes into the folder as DESCRIPTOR.json, for the Go
tests. That of siglip2 also has the tokens and vectors of some texts.

Needs: pip install torch transformers pillow; and to compare, `make neural`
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
from transformers import AutoTokenizer, BitImageProcessorPil, Dinov2Model, SiglipImageProcessorPil, SiglipModel

# The revisions are those in catalogue.go.
DINOV2, DINOV2_REVISION = "facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056"
SIGLIP2, SIGLIP2_REVISION = "google/siglip2-base-patch16-224", "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
GOALS = {"dinov2": 0.99, "siglip2": 0.999}
TEXT_LENGTH = 64

ENCODED_TEXTS = [
    "a kingfisher",
    "Hands Kneading DOUGH",
    "一只翠鸟站在树枝上",
    "桜の下で眠っている猫",
    "crème brûlée à São Paulo",
    "fish on a coral reef, " * 30,
    "",
]
TOKENIZED_TEXTS = [
    "A PHOTO OF A RED BUS",
    "it's 3.14% of $1,000 (approx.) -- e-mail/URL: https://birds.example/a_b?c=1",
    "熊貓在吃竹子，很可愛。",
    "カワセミ と ｶﾜｾﾐ と ＡＢＣ１２３",
    "물총새 사진",
    "Зимородок НА ВЕТКЕ",
    "ΟΔΟΣ ΣΤΗΝ ΑΘΗΝΑ",
    "İSTANBUL, Straße, ẞ, ǅ, ﬁ",
    "طائر الرفراف, किंगफिशर, นกกระเต็น",
    "cre\u0300me, a\u00a0b, a\u200bb, a\u3000b",
    "🐦 👩\u200d👩\u200d👧 🇯🇵 👍🏽 ❤\ufe0f",
    "𠮷𩸽 \U000e0041 \x00\x7f",
    " leading",
    "trailing  ",
    "   runs  of     spaces",
    " " * 100 + "x",
    " ",
    "one\ntwo\n\n\nthree\r\n\tfour\t\t",
    "<b>bold</b> <eos> <pad> <unused7> <0x41> ▁",
    "翠鸟" * 100,
    "kingfisher " * 10 + "in flight ΟΔΟΣ ΣΤΗΝ",  # its final sigma ends at the 128th byte
    "a" * 3000,
    "x " * 31 + "x" + " y" * 31,
    "x " * 31 + "x" + " y" * 32,
]

Vector = NDArray[np.float32]


def unit(output: torch.Tensor) -> Vector:
    vector: Vector = torch.nn.functional.normalize(output)[0].numpy()
    return vector


def rounded(vector: Vector) -> list[float]:
    return [round(float(v), 4) for v in vector]


def reference_vectors(descriptor: str, photos: list[Path]) -> dict[Path, Vector]:
    if descriptor == "dinov2":
        processor = BitImageProcessorPil.from_pretrained(DINOV2, revision=DINOV2_REVISION)
        model = Dinov2Model.from_pretrained(DINOV2, revision=DINOV2_REVISION)
    else:
        processor = SiglipImageProcessorPil.from_pretrained(SIGLIP2, revision=SIGLIP2_REVISION)
        model = SiglipModel.from_pretrained(SIGLIP2, revision=SIGLIP2_REVISION).vision_model
    vectors = {}
    for path in photos:
        photo = ImageOps.exif_transpose(Image.open(path)).convert("RGB")
        vectors[path] = unit(model(**processor(photo, return_tensors="pt")).pooler_output)
    return vectors


def reference_texts() -> list[dict[str, object]]:
    tokenizer = AutoTokenizer.from_pretrained(SIGLIP2, revision=SIGLIP2_REVISION)
    model = SiglipModel.from_pretrained(SIGLIP2, revision=SIGLIP2_REVISION).text_model
    cases = []
    for text in ENCODED_TEXTS + TOKENIZED_TEXTS:
        # The model was trained on lower case, which the repository's tokenizer leaves to its caller.
        tokens = tokenizer(text.lower(), padding="max_length", truncation=True, max_length=TEXT_LENGTH).input_ids
        case: dict[str, object] = {"text": text, "tokens": tokens}
        if text in ENCODED_TEXTS:
            case["vector"] = rounded(unit(model(torch.tensor([tokens])).pooler_output))
        cases.append(case)
    return cases


def save(descriptor: str, vectors: dict[Path, Vector], folder: Path) -> None:
    cases: list[dict[str, object]] = [
        {"picture": str(path.relative_to(folder)), "vector": rounded(vector)} for path, vector in vectors.items()
    ]
    if descriptor == "siglip2":
        cases += reference_texts()
    lines = ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
    (folder / f"{descriptor}.json").write_text(f"[\n{lines}\n]\n")


def program_vectors(descriptor: str, photos: list[Path]) -> dict[Path, Vector]:
    program = os.environ.get("BOWERBIRD", "bin/bowerbird")
    with tempfile.TemporaryDirectory() as folder:
        exact = {**os.environ, "BOWERBIRD_EXACT": "1"}
        subprocess.run([program, "--dir", folder, "add", "--descriptor", descriptor, *photos], check=True, env=exact)
        with closing(sqlite3.connect(next(Path(folder).glob("*.db")))) as database:
            rows = database.execute("SELECT source, data FROM images JOIN vectors ON image_id = id").fetchall()
    return {Path(source): np.frombuffer(data, np.float32) for source, data in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", type=Path, help="a folder with JPEGs or PNGs, at any depth")
    parser.add_argument("--descriptor", choices=GOALS, default="dinov2")
    parser.add_argument("--count", type=int, default=50, help="how many of them to take (default 50)")
    parser.add_argument("--save", action="store_true", help="write the reference instead of comparing")
    options = parser.parse_args()
    folder = options.photos.resolve()
    photos = sorted(path for path in folder.rglob("*") if path.suffix.lower() in (".jpg", ".jpeg", ".png"))
    if not photos:
        sys.exit(f"no JPEGs or PNGs under {options.photos}")
    photos = photos[:: max(1, len(photos) // options.count)][: options.count]

    torch.set_grad_enabled(False)
    reference = reference_vectors(options.descriptor, photos)
    if options.save:
        save(options.descriptor, reference, folder)
        return
    cosines = [float(vector @ reference[path]) for path, vector in program_vectors(options.descriptor, photos).items()]
    goal = GOALS[options.descriptor]
    print(f"photos={len(cosines)} mean_cosine={np.mean(cosines):.4f} least_cosine={min(cosines):.4f} (goal {goal})")
    sys.exit(min(cosines) < goal)


if __name__ == "__main__":
    main()
