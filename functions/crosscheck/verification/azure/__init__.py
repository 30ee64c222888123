"""Azure Resource Manager. To find a kind before it has a recorded id, add it to `ids.TEMPLATES`."""
