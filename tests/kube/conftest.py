import os

import pytest


@pytest.fixture(autouse=True)
def use(cluster, monkeypatch):
    """Sets KUBECONFIG, at first to the cluster's administrator."""

    def use(*kubeconfigs):
        monkeypatch.setenv("KUBECONFIG", os.pathsep.join(map(str, kubeconfigs)))

    use(cluster.kubeconfig)
    return use
