"""The short cut past `trim` must give what `trim` gives, and be taken for conditions alone."""

import copy
import json

import pytest

from crosscheck.forwarder.cache import Cache, PackedStore, pack
from crosscheck.forwarder.restatement import fingerprint, restated
from crosscheck.model.trim import trim
from tests.support import builders as b


def queue():
    managers = [{"manager": "provider", "subresource": "status", "time": b.ago(9)}]
    fields = {"params": {"delaySeconds": 1}, "seen": {"delaySeconds": 1}}
    return b.managed(b.QUEUE, "jobs", b.ready(), **fields, managedFields=managers, resourceVersion="1")


@pytest.mark.parametrize("conditions", [b.denied(), b.erring("password=hunter2hunter2"), [], None, "odd"])
def test_new_conditions_are_restated_as_trim_would_have_them(conditions):
    before, after = queue(), queue()
    after["status"]["conditions"] = conditions
    after["metadata"]["managedFields"][0]["time"] = b.ago(0)
    known = b.view(before)
    untouched = copy.deepcopy(known.body)
    assert fingerprint(after) == fingerprint(before)
    assert restated(known, after).body == trim(after)
    assert known.body == untouched


@pytest.mark.parametrize(
    "change",
    [
        lambda obj: obj.update(apiVersion="sqs.aws.upbound.io/v1beta2"),
        lambda obj: obj["metadata"].update(uid="another"),
        lambda obj: obj["metadata"].update(deletionTimestamp=b.ago(0)),
        lambda obj: obj["metadata"].update(annotations={"crossplane.io/paused": "true"}),
        lambda obj: obj["metadata"]["managedFields"].append({"manager": "argocd-controller"}),
        lambda obj: obj["spec"]["forProvider"].update(delaySeconds=2),
        lambda obj: obj["status"]["atProvider"].update(delaySeconds=2),
        lambda obj: obj.pop("status"),
    ],
)
def test_any_other_change_alters_the_fingerprint(change):
    change(changed := queue())
    assert fingerprint(changed) != fingerprint(queue())


def test_an_object_too_deep_to_hash_has_no_fingerprint():
    assert fingerprint(queue() | {"spec": json.loads('{"a":' * 300 + "1" + "}" * 300)}) is None


def test_the_index_forgets_a_fingerprint_with_its_object():
    cache, resource = Cache(), b.view(queue())
    cache.put("queues", resource, 7)
    assert cache.with_fingerprint(resource.key, 7).uid == resource.uid
    assert cache.with_fingerprint(resource.key, 8) is None
    cache.drop("queues", resource.key)
    assert cache.with_fingerprint(resource.key, 7) is None


def test_the_store_gives_back_the_bytes_that_it_abridges():
    store, resource = PackedStore(), b.view(queue())
    resource.body["spec"]["name"] = '\1\2\3\4 "crossplane.io/'
    store[resource.key] = resource
    assert store.get_packed(resource.key) == pack(resource)
