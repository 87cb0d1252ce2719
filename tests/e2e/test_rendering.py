"""Real helm and kustomize feed the linter."""

import json
import shutil

from harness import BINARY, checked, deployment, node
from workspace import Workspace

TEMPLATE = """apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      {{- with .Values.nodeSelector }}
      nodeSelector:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers: [{name: app, image: app}]
"""
SNAPSHOT = ("--snapshot", "cluster.yaml")
IN_VALUES = [("no-matching-node", "gpu.yaml")]
IN_OVERLAY = [("no-matching-node", "app/prod/pool.yaml")]


class Rendering(Workspace):
    def setUp(self):
        super().setUp()
        self.write("cluster.yaml", node("a", pool="general"))
        self.write("chart/Chart.yaml", {"apiVersion": "v2", "name": "web", "version": "1.0.0"})
        self.write("chart/templates/web.yaml", TEMPLATE)
        self.write("gpu.yaml", {"nodeSelector": {"pool": "gpu"}})
        self.write("app/base/web.yaml", deployment("web"))
        self.write("app/base/kustomization.yaml", {"resources": ["web.yaml"]})
        self.write("app/prod/kustomization.yaml", {"resources": ["../base"], "patches": [{"path": "pool.yaml"}]})
        patch = deployment("web")
        self.write("app/prod/pool.yaml", {**patch, "spec": {"template": {"spec": {"nodeSelector": {"pool": "gpu"}}}}})

    def test_a_chart_is_rendered_with_its_values(self):
        self.assertEqual(self.errors(*SNAPSHOT, "chart"), [])
        self.assertEqual(self.errors(*SNAPSHOT, "chart", "--values", "gpu.yaml"), IN_VALUES)
        self.assertEqual(self.errors(*SNAPSHOT, "chart", "--values", "gpu.yaml", "--set", "nodeSelector.pool=general"), [])
        workload, = self.lint("chart", "-n", "shop", "--release", "blue")["workloads"]
        self.assertEqual((workload["namespace"], workload["name"]), ("shop", "blue"))

    def test_a_chart_sees_the_clusters_version_and_its_api_versions(self):
        name = '{{ .Capabilities.KubeVersion.Version | replace "." "-" }}-'
        name += '{{ .Capabilities.APIVersions.Has "example.com/v1/Gadget" }}'
        self.write("chart/templates/web.yaml", TEMPLATE.replace("{{ .Release.Name }}", name))
        header = {"version": 1, "kubernetes": "v1.33.2-eks-b31", "kinds": [], "apiVersions": {"example.com/v1": ["Gadget"]}}
        self.write("cluster.yaml", {"schedlint": header, "apiVersion": "v1", "kind": "List", "items": []})
        report = self.lint(*SNAPSHOT, "chart")
        self.assertEqual((report["workloads"][0]["name"], report["clusters"][0]["platform"]), ("v1-33-2-eks-b31-true", "EKS"))

    def test_a_chart_upgrades_its_live_release_and_prunes_what_it_has_dropped(self):
        marks = {"namespace": "default", "annotations": {"meta.helm.sh/release-name": "prod"}}
        scaler = {"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "metadata": {"name": "web", **marks},
                  "spec": {"scaleTargetRef": {"kind": "Deployment", "name": "web"}, "minReplicas": 3, "maxReplicas": 3}}
        self.write("cluster.yaml", node("a"), {**deployment("web"), "metadata": {"name": "web", **marks}}, scaler)
        self.write("chart/templates/web.yaml", TEMPLATE.replace("{{ .Release.Name }}", "web"))
        self.write("chart/templates/more.yaml", TEMPLATE.replace("Name }}", "Name }}-{{ .Release.IsUpgrade }}"))
        report = self.lint(*SNAPSHOT, "chart")
        self.assertEqual({one["name"]: one["replicas"] for one in report["workloads"]}, {"web": 1, "prod-true": 1})
        self.assertRegex(" ".join(report["notChecked"]), "taken as gone: HorizontalPodAutoscaler")

    def test_a_value_from_the_command_line_is_shown_at_the_templates_line(self):
        done = self.call(BINARY, "lint", *SNAPSHOT, "chart", "--set", "nodeSelector.pool=gpu", "-o", "concise")
        self.assertRegex(done.stdout, r"^chart/templates/web.yaml:11:1: error")

    def test_piped_output_names_its_template(self):
        rendered = checked(self.call("helm", "template", "chart", "--values", "gpu.yaml"))
        finding, = self.lint(*SNAPSHOT, "-", stdin=rendered)["findings"]
        self.assertEqual((finding["file"], finding["template"]), ("<stdin>", "web/templates/web.yaml"))

    def test_no_shell_sees_a_value(self):
        self.lint("chart", "--set", "a=$(touch made); touch made")
        self.assertFalse((self.folder / "made").exists())

    def test_a_tool_that_fails_or_is_missing_is_named(self):
        self.assertIn("gone.yaml", self.lint("chart", "--values", "gone.yaml")["errors"][0]["message"])
        self.assertIn("needs `helm`", self.lint("chart", PATH="")["errors"][0]["message"])
        self.assertIn("needs `kustomize` or `kubectl`", self.lint("app/prod", PATH="")["errors"][0]["message"])

    def test_a_kustomization_is_built_by_kustomize_or_else_kubectl(self):
        for tool in ("kustomize", "kubectl"):
            (self.home / tool).mkdir()
            (self.home / tool / tool).symlink_to(shutil.which(tool))
            self.assertEqual(self.errors(*SNAPSHOT, "app/prod", PATH=str(self.home / tool)), IN_OVERLAY)
        self.assertEqual(self.errors(*SNAPSHOT, "app/base/kustomization.yaml"), [])

    def test_a_walk_takes_no_template_or_patch_for_a_manifest(self):
        report = self.lint(*SNAPSHOT, "app")
        self.assertEqual((report["errors"], report["workloads"]), ([], []))
        self.assertIn("app/prod;", report["notChecked"][-1])

    def test_one_chart_goes_to_several_clusters(self):
        self.write("gpu-cluster.yaml", node("g", pool="gpu"))
        self.write(".schedlint.yaml", {"targets": [
            {"name": name, "chart": "chart", "values": ["gpu.yaml"], "snapshot": snapshot}
            for name, snapshot in (("plain", "cluster.yaml"), ("ml", "gpu-cluster.yaml"))
        ]})
        verdicts = {one["target"]: one["verdict"] for one in self.lint()["workloads"]}
        self.assertEqual(verdicts, {"plain": "pending", "ml": "fits"})
        self.assertEqual(self.errors("--in-context", "gpu.yaml"), IN_VALUES)
        self.write("chart/templates/other.yaml", {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "key"}})
        self.assertEqual(self.errors("--in-context", "chart/templates/other.yaml"), [])

    def test_a_commit_to_a_patch_or_a_base_is_judged_through_its_overlay(self):
        for touched in ("app/prod/pool.yaml", "app/base/web.yaml"):
            self.assertEqual(self.errors(*SNAPSHOT, "--in-context", touched), IN_OVERLAY)
        self.assertEqual(self.errors(*SNAPSHOT, "--in-context", "chart/templates/web.yaml"), [])

    def test_the_base_is_rendered_too(self):
        checked(self.commit())
        self.assertEqual(self.errors(*SNAPSHOT, "--base", "HEAD", "app/prod"), [])
        self.write("chart/values.yaml", json.dumps({"nodeSelector": {"pool": "gpu"}}))
        self.assertEqual(self.errors(*SNAPSHOT, "--base", "HEAD", "chart"), [("no-matching-node", "chart/values.yaml")])
