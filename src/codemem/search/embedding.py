"""The `semantic` extra's model: a sentence encoder in ONNX form, run on this machine."""

import os
from hashlib import blake2b
from pathlib import Path

from codemem.schema.errors import CodememError

# Nothing may go over the network unasked, and these are read when the libraries load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
try:
    import numpy as np
    import onnxruntime
    from numpy.typing import NDArray
    from tokenizers import Tokenizer, Truncation
except ImportError as error:
    raise CodememError(
        f"Recall by meaning needs the `semantic` extra ({error}). "
        "Install codemem again as `codemem-graph[semantic]`."
    ) from None

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_MOST_TOKENS = 128

Vector = NDArray[np.float32]


def fetch_model(name: str) -> Path:
    """Return a model's folder. A name that is not a folder is downloaded from Hugging Face."""
    folder = Path(name).expanduser()
    if os.path.isdir(folder):
        return folder.resolve()
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(name, _WEIGHTS[0])
        return Path(hf_hub_download(name, _TOKENIZER)).parent
    except Exception as error:  # The client raises its HTTP library's errors as well as its own.
        reason = str(error).strip().partition("\n")[0]
        raise CodememError(
            f"{name} is not a folder, and could not be downloaded ({reason}). "
            f"Give --model a folder that holds {_TOKENIZER} and model.onnx."
        ) from None


class Encoder:
    def __init__(self, folder: Path) -> None:
        weights = next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)
        if not weights or not (folder / _TOKENIZER).is_file():
            raise CodememError(f"{folder} must hold {_TOKENIZER} and model.onnx.")
        self._identity = f"{weights} {weights.stat().st_size}"
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Texts this short gain nothing from more.
        try:
            tokenizer = Tokenizer.from_file(folder / _TOKENIZER)
            tokenizer.truncation, tokenizer.padding = Truncation(max_length=_MOST_TOKENS), None
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(weights, options)
            self.encode("a trial")
        except Exception as error:  # ONNX Runtime's errors have no base class of their own.
            raise CodememError(f"{folder} holds no model that encodes text: {error}") from None

    def key(self, text: str) -> str:
        """Return the name under which this model's vector of a text is kept."""
        named = f"{self._identity}\0{text}"
        return blake2b(named.encode(errors="replace"), digest_size=12).hexdigest()

    def encode(self, text: str) -> Vector:
        """Return a vector of length 1. In a batch, a quantised model would let texts interfere."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        inputs = {wanted.name: given[wanted.name] for wanted in self._session.get_inputs()}
        mean = self._session.run(None, inputs)[0].reshape(ids.size, -1).mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)


def stacked(vectors: list[bytes]) -> Vector:
    """Return stored vectors, end to end."""
    return np.frombuffer(b"".join(vectors), np.float32)


def nearest(stack: Vector, vector: Vector, count: int) -> list[tuple[int, float]]:
    """Return the positions in a stack of the vectors that are most like one, with their cosines."""
    cosines = stack.reshape(-1, vector.size) @ vector
    return [(int(row), float(cosines[row])) for row in np.argsort(-cosines)[:count]]
