"""From a Snapshot to findings. Pure: no clock, network or environment.

Detectors find what is wrong with an object, rules word it, and cause keys group findings into incidents.

- To explain an error message, add a rule to a YAML file in `rules/builtin/`.
- To find a problem in the state of objects, add a detector: see `detectors/__init__.py`.
"""
