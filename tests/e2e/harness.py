"""The chart on a real control plane, with its pods played by local processes."""

import json
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/oracle"))
from controlplane import ControlPlane, free_port  # noqa: E402

BINARY = os.environ.get("SCHEDLINT", str(ROOT / "build/schedlint"))
CHART = str(ROOT / "charts/schedlint")
NAMESPACE = "schedlint"


def run(*command, stdin=None):
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120)


def checked(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting until {what}"
        time.sleep(0.2)
    return result


def confined_to(root, user):
    """The start of a command that runs in that root."""
    if os.geteuid() == 0:
        return [shutil.which("chroot", path="/usr/sbin:/usr/bin"), f"--userspec={user}:{user}", root]
    return [shutil.which("unshare"), f"--map-user={user}", f"--root={root}"]


class Plane(ControlPlane):
    """Its controllers have their usual identities, and its API server can be restarted."""

    spare_port = staticmethod(free_port)

    def _spawn(self, *command):
        if command[0] == "kube-controller-manager":
            command = (*command, "--use-service-account-credentials")
        super()._spawn(*command)

    def restart_api_server(self, with_etcd_stopped=None):
        names = ("etcd", "kube-apiserver") if with_etcd_stopped else ("kube-apiserver",)
        stopped = [next(child for child in self._children if child.args[0] == name) for name in names]
        for old in reversed(stopped):
            old.send_signal(signal.SIGTERM if old.args[0] == "etcd" else signal.SIGKILL)  # etcd syncs only then.
            old.wait()
            self._children.remove(old)
        if with_etcd_stopped:
            with_etcd_stopped()
        for old in stopped:
            self._spawn(*old.args)
        wait_until(self._ready, "the API server is back", 120)

    def helm(self, *arguments):
        places = [f"HELM_{name}_HOME={self.dir}/helm" for name in ("CACHE", "CONFIG", "DATA")]
        return run("env", *places, "helm", f"--kubeconfig={self.kubeconfig}", "-n", NAMESPACE, *arguments)

    def get(self, *arguments):
        return json.loads(checked(self.kubectl("get", "-o", "json", *arguments)))

    def apply(self, *objects, flags=()):
        return self.kubectl("apply", *flags, "-f", "-", stdin=yaml.safe_dump_all(objects))


class Replica:
    """One pod of the Deployment: its arguments, mounts, token and user, in an empty root."""

    def __init__(self, plane, name, address):
        self.plane, self.address, self.root = plane, address, plane.dir / name
        self.pod = plane.get("-n", NAMESPACE, "deployment", "schedlint")["spec"]["template"]["spec"]
        checked(run(str(ROOT / "scripts/image-root"), str(self.root), BINARY))
        account = self.root / "var/run/secrets/kubernetes.io/serviceaccount"
        account.mkdir(parents=True)
        shutil.copy(plane.dir / "tls.crt", account / "ca.crt")
        token = plane.kubectl("-n", NAMESPACE, "create", "token", self.pod["serviceAccountName"])
        (account / "token").write_text(checked(token))
        self.mount_volumes()

        self.program = [*confined_to(self.root, self.pod["securityContext"]["runAsUser"]), "/schedlint"]
        arguments = [*self.pod["containers"][0]["args"], f"--listen={address[0]}:{address[1]}"]
        self.environment = {"KUBERNETES_SERVICE_HOST": "127.0.0.1", "KUBERNETES_SERVICE_PORT": str(plane.port)}
        self.log = plane.dir / f"{name}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen([*self.program, *arguments], env=self.environment, stderr=log)

    def run(self, *arguments):
        """As `kubectl exec` would."""
        return subprocess.run([*self.program, *arguments], env=self.environment, capture_output=True, text=True, timeout=60)

    def mount_volumes(self):
        volumes = {volume["name"]: volume for volume in self.pod["volumes"]}
        for mount in self.pod["containers"][0]["volumeMounts"]:
            folder = self.root / mount["mountPath"].lstrip("/")
            folder.mkdir(parents=True, exist_ok=True)
            source = self.plane.get("-n", NAMESPACE, "configmap", volumes[mount["name"]]["configMap"]["name"])
            for name, text in source["data"].items():
                (folder / "next").write_text(text)
                (folder / "next").replace(folder / name)

    def fetch(self, path):
        """Like a kubelet's probe, it does not check the certificate. Empty on any failure."""
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=ssl._create_unverified_context())
        )
        try:
            return opener.open(f"https://{self.address[0]}:{self.address[1]}{path}", timeout=5).read().decode()
        except OSError:
            assert self.process.poll() is None, self.log.read_text()
            return ""

    def certificate(self):
        with socket.create_connection(self.address) as connection:
            with ssl._create_unverified_context().wrap_socket(connection) as secured:
                return secured.getpeercert(binary_form=True)

    def stop(self):
        self.process.kill()
        self.process.wait()


def node(name, **labels):
    return {
        "apiVersion": "v1", "kind": "Node",
        "metadata": {"name": name, "labels": {"kubernetes.io/hostname": name, **labels}},
        "status": {"allocatable": {"cpu": "4", "memory": "16Gi", "pods": "110"}},
    }


def deployment(name, replicas=1, image="app:1", apart=False, strategy=None, namespace="default", **pod):
    selector = {"matchLabels": {"app": name}}
    if apart:
        term = {"labelSelector": {"matchLabels": {"app": name}}, "topologyKey": "kubernetes.io/hostname"}
        pod["affinity"] = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    container = {"name": "app", "image": image, "env": [{"name": "PASSWORD", "value": "hunter2"}]}
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container], **pod}}
    return {
        "apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": namespace},
        "spec": {"replicas": replicas, "selector": selector, "template": template, "strategy": strategy or {}},
    }
