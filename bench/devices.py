"""The row for a pod with a resource claim, on 1,000 nodes of 8 devices."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml
from controlplane import DEVICE_API, Json
from live import LoadedPlane
from offline import engine
from scheduler_baseline import create
from table import Row

DRIVER = "gpu.example.com"
NODES, DEVICES, PODS = 1000, 8, 40


def device_object(kind: str, name: str, spec: Json, **metadata: str) -> Json:
    return {"apiVersion": "resource.k8s.io/v1", "kind": kind, "metadata": {"name": name, **metadata}, "spec": spec}


def selectors(expression: str) -> list[Json]:
    return [{"cel": {"expression": expression}}]


def gpu_node(index: int) -> list[Json]:
    name = f"gpu-{index:04}"
    devices = [{"name": f"gpu-{at}", "capacity": {"memory": {"value": "80Gi" if index % 4 else "40Gi"}},
                "attributes": {"type": {"string": "gpu"}, "index": {"int": at}, "uuid": {"string": f"{name}-{at}"}}}
               for at in range(DEVICES)]
    pool = {"name": name, "generation": 1, "resourceSliceCount": 1}
    status = {"allocatable": {"cpu": "96", "memory": "1Ti", "pods": "110"}}
    return [{"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, "status": status},
            device_object("ResourceSlice", name, {"driver": DRIVER, "nodeName": name, "pool": pool, "devices": devices})]


def claim_and_pod(index: int) -> list[Json]:
    name = f"claim-{index}"
    large = selectors(f"device.capacity['{DRIVER}'].memory.compareTo(quantity('80Gi')) >= 0")
    requests = [{"name": "gpu", "exactly": {"deviceClassName": DRIVER, "selectors": large}}]
    spec = {"containers": [{"name": "app", "image": "app", "resources": {"requests": {"cpu": "4", "memory": "32Gi"}}}],
            "resourceClaims": [{"name": "gpu", "resourceClaimName": name}]}
    return [device_object("ResourceClaim", name, {"devices": {"requests": requests}}, namespace="default"),
            {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": "default"}, "spec": spec}]


def post(plane: LoadedPlane, item: Json) -> None:
    paths = {"DeviceClass": "deviceclasses", "ResourceSlice": "resourceslices",
             "ResourceClaim": "namespaces/default/resourceclaims"}
    if item["kind"] not in paths:
        create(plane, item)
    elif (reply := plane.call("POST", f"{DEVICE_API}/{paths[item['kind']]}", item))[0] != 201:
        raise RuntimeError(reply)


def rows(build: Path) -> Iterator[Row]:
    is_gpu = f"device.driver == '{DRIVER}' && device.attributes['{DRIVER}'].type == 'gpu'"
    claims, pods = zip(*map(claim_and_pod, range(PODS)))
    cluster = [device_object("DeviceClass", DRIVER, {"selectors": selectors(is_gpu)}), *claims,
               *(item for index in range(NODES) for item in gpu_node(index))]
    folder = build / "bench-devices"
    folder.mkdir(exist_ok=True)
    (folder / "snapshot.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": cluster}))
    (folder / "pods.yaml").write_text(yaml.safe_dump_all(pods))
    ours = engine(build, folder / "snapshot.json", folder / "pods.yaml")["pod"]["claim"]
    plane = LoadedPlane()
    with plane, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda item: post(plane, item), cluster))
        time.sleep(5)
        yield Row("Scoring one pod with a claim on 1,000 nodes of 8 devices", "for kube-scheduler", 1000 * ours,
                  plane.time_pods(list(pods)), "ms",
                  at_least=100)
