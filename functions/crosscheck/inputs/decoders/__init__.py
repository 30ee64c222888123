"""The input formats. To add one, write a module with `accepts` and `decode`, and list it in `DECODERS`.

A file's name proves nothing, so each decoder goes by content. `accepts(value)` is given a `FileText` or
what an earlier decoder made. `decode(value, origin)` returns Kubernetes objects, in any of the wrappings
that `model.unwrap` knows, or Snapshots. It raises a CrosscheckError that begins with `origin`.
"""

from typing import Any

from crosscheck.inputs.decoders import bundle, json, yaml

# In order. `yaml` accepts any text, so a new text format goes before it.
DECODERS = (json, yaml, bundle)


def decode(value: Any, origin: str) -> list[Any]:
    values = [value]
    for decoder in DECODERS:
        values = [
            made
            for one in values
            for made in (decoder.decode(one, origin) if decoder.accepts(one) else [one])
        ]
    return values
