"""A scratch repository with one chart, and the objects by which Flux and Argo CD deploy it."""

import json

from harness import BINARY, node
from workspace import Workspace

URL = "https://git.example.invalid/acme/deploy.git"
HERE = {"kind": "GitRepository", "name": "flux-system", "namespace": "flux-system"}
TEMPLATE = """apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: {{ .Release.Name }}}}
  template:
    metadata: {labels: {app: {{ .Release.Name }}}}
    spec:
      {{- with .Values.nodeSelector }}
      nodeSelector: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.tolerations }}
      tolerations: {{- toYaml . | nindent 8 }}
      {{- end }}
      priorityClassName: {{ .Values.priority | quote }}
      containers:
        - name: app
          image: app
          env: [{name: PASSWORD, value: {{ .Values.password | quote }}}]
"""


def resource(api_version, kind, name, namespace, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": namespace}, **fields}


def flux_kustomization(name, path, **spec):
    return resource("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name, "flux-system",
                    spec={"path": path, "prune": True, "sourceRef": HERE, **spec})


def helm_release(name, **spec):
    chart = {} if "chartRef" in spec else {"chart": {"spec": {"chart": "chart", "sourceRef": HERE}}}
    return resource("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, "default", spec={**chart, **spec})


def flux_source(kind, name, **spec):
    return resource("source.toolkit.fluxcd.io/v1", kind, name, "default", spec=spec)


def application(name, destination="in-cluster", **source):
    return resource("argoproj.io/v1alpha1", "Application", name, "argocd", spec={
        "source": {"repoURL": URL, "path": "chart", **source}, "destination": {"name": destination, "namespace": "default"},
    })


def in_pool(pool):
    return {"nodeSelector": {"pool": pool}}


def priority_class(name):
    return {"apiVersion": "scheduling.k8s.io/v1", "kind": "PriorityClass", "metadata": {"name": name}, "value": 10}


class GitOps(Workspace):
    def setUp(self):
        super().setUp()
        tainted = {**node("b", pool="batch"), "spec": {"taints": [{"key": "batch", "effect": "NoSchedule"}]}}
        self.write("cluster.yaml", node("a", pool="general"), tainted, priority_class("low"))
        self.settings()
        self.write_chart("chart")

    def settings(self, **keys):
        self.write(".schedlint.yaml", {"snapshot": "cluster.yaml", **keys})

    def write_chart(self, folder, name="web", **more):
        self.write(f"{folder}/Chart.yaml", {"apiVersion": "v2", "name": name, "version": "1.2.3", **more})
        self.write(f"{folder}/values.yaml", {"replicas": 1, "priority": "", "password": ""})
        self.write(f"{folder}/templates/web.yaml", TEMPLATE)

    def bootstrap(self, cluster="prod", **spec):
        """Flux deploys `apps` to the cluster."""
        self.write(f"clusters/{cluster}/flux-system/sync.yaml", flux_kustomization("flux-system", f"./clusters/{cluster}"))
        self.write(f"clusters/{cluster}/apps.yaml", flux_kustomization("apps", "./apps", **spec))

    def verdicts(self, *arguments):
        report = self.lint(*arguments)
        self.assertEqual(report["errors"], [])
        return {"/".join(filter(None, (one["target"], one["name"]))): one["verdict"] for one in report["workloads"]}

    def gaps(self, *arguments):
        return "\n".join(gap["message"] for gap in self.lint(*arguments)["coverage"]["gaps"])

    def blamed(self, *arguments):
        """For each error and warning: its severity, its file, and the text of its line."""
        return [(one["severity"], one["file"], self.read(one["file"]).splitlines()[one["line"] - 1].strip())
                for one in self.lint(*arguments)["findings"] if one["severity"] != "note"]

    def read(self, name):
        return (self.folder / name).read_text()

    def schedlint(self, *arguments, **more):
        return self.call(BINARY, *arguments, **more)

    def discovered(self):
        return json.loads(self.schedlint("discover", "-o", "json").stdout)
