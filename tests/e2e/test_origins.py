"""Findings and fixes go to the line that a person edits."""

import json

from gitops import GitOps, application, helm_release, in_pool, resource
from harness import ROOT, checked, deployment


class Origins(GitOps):
    def test_of_equal_texts_the_one_that_wins_is_blamed(self):
        self.write("first.yaml", in_pool("gone"))
        self.write("second.yaml", "# pool: gone\npassword: gone\nnodeSelector:\n  pool: gone  # here\n")
        self.write("apps.yaml", application("web", helm={"valueFiles": ["/first.yaml", "/second.yaml"]}))
        self.assertEqual(self.blamed(), [("error", "second.yaml", "pool: gone  # here")])
        finding, = self.lint()["findings"]
        self.assertEqual((finding["field"], finding["release"], finding["origin"]["confirmed"],
                          finding["origin"]["renderedFile"]),
                         ("spec.template.spec.nodeSelector.pool", "Application `web`", True, "chart/templates/web.yaml"))

    def test_a_component_and_a_replacement(self):
        self.write("app/web.yaml", deployment("web", **in_pool("general")), deployment("api"))
        self.write("app/vars.yaml", resource("v1", "ConfigMap", "vars", "default", data={"pool": "nowhere"}))
        copy = {"source": {"kind": "ConfigMap", "fieldPath": "data.pool"},
                "targets": [{"select": {"name": "web"}, "fieldPaths": ["spec.template.spec.nodeSelector.pool"]}]}
        self.write("app/kustomization.yaml",
                   {"resources": ["web.yaml", "vars.yaml"], "components": ["../pin"], "replacements": [copy]})
        self.write("pin/kustomization.yaml", {"apiVersion": "kustomize.config.k8s.io/v1alpha1", "kind": "Component",
                                              "patches": [{"path": "pin.yaml"}]})
        self.write("pin/pin.yaml", {**deployment("api"), "spec": {"template": {"spec": in_pool("gone")}}})
        self.assertEqual(sorted(self.blamed()),
                         [("error", "app/vars.yaml", "pool: nowhere"), ("error", "pin/pin.yaml", "pool: gone")])

    def test_a_chart_in_a_kustomization(self):
        self.write("app/kustomization.yaml", {"helmGlobals": {"chartHome": ".."}, "helmCharts": [
            {"name": "chart", "releaseName": "web", "valuesInline": in_pool("gone")}]})
        self.assertEqual(self.blamed(), [("error", "app/kustomization.yaml", "pool: gone")])

    def test_a_default_of_a_chart_from_elsewhere_is_shown_at_the_release(self):
        self.write_chart("../charts/web")
        self.write("../charts/web/values.yaml", {"replicas": 1, "priority": "", **in_pool("gone")})
        self.settings(sources=[{"url": "https://charts.example.invalid", "path": "../charts"}])
        self.write("apps.yaml", application("shop", repoURL="https://charts.example.invalid", chart="web", path=""))
        self.assertIn(("error", "apps.yaml", "name: shop"), self.blamed())

    def test_a_value_that_the_chart_never_reads_is_named(self):
        values = {**in_pool("batch"), "worker": {"tolerations": [{"key": "batch", "operator": "Exists"}]},
                  "cache": {"enabled": False, **in_pool("memory")}}
        self.write("apps.yaml", application("web", helm={"valuesObject": values}))
        failure, unread = self.lint()["findings"]
        self.assertEqual((unread["rule"], unread["field"], unread["file"]), ("unread-value", "worker.tolerations", "apps.yaml"))
        self.assertIn("`worker.tolerations`, which the chart never reads", failure["notes"][-1])
        self.write("apps.yaml", application("web", helm={"valuesObject": {**in_pool("batch"), **values["worker"]}}))
        self.assertEqual(self.lint()["findings"], [])

    def test_the_manuals_example_of_an_unread_value(self):
        for name, rules in (("fires", ["unread-value"]), ("silent", [])):
            report = self.lint("chart", "--values", f"{name}-example.yaml", folder=ROOT / "tests/rules/unread-value")
            self.assertEqual([one["rule"] for one in report["findings"]], rules)

    def test_sarif_has_the_origin_and_its_fix(self):
        self.write("apps.yaml", application("web", helm={"valuesObject": in_pool("General")}))
        result, = json.loads(self.schedlint("lint", "-o", "sarif").stdout)["runs"][0]["results"]
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual(self.read("apps.yaml").splitlines()[place["region"]["startLine"] - 1].strip(), "pool: General")
        self.assertEqual(result["fixes"][0]["artifactChanges"][0]["artifactLocation"], place["artifactLocation"])


class Fixes(GitOps):
    def test_a_slip_in_a_variable_is_mended_for_all_that_use_it(self):
        self.bootstrap(postBuild={"substitute": {"POOL": "General"}})
        self.write("apps/web.yaml", *(helm_release(name, values=in_pool("${POOL}")) for name in ("web", "api")))
        self.assertIn("+      POOL: general", self.schedlint("lint", "--diff").stdout)
        checked(self.schedlint("lint", "--fix"))
        self.assertIn("POOL: general", self.read("clusters/prod/apps.yaml"))

    def test_a_toleration_is_added_to_values_within_a_block_of_text(self):
        self.write("apps.yaml", json.dumps(application("api")) + "\n", """apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: web}
spec:
  source:
    path: chart
    helm:
      values: |
        nodeSelector:
          pool: batch  # stays
  destination: {name: in-cluster}
""")
        checked(self.schedlint("lint", "--unsafe-fixes"))
        self.assertIn("          pool: batch  # stays\n        tolerations:\n", self.read("apps.yaml"))
        self.assertEqual(self.verdicts(), {"api": "fits", "web": "fits"})

    def test_a_fix_that_would_change_a_healthy_release_is_left(self):
        self.write("gpu.yaml", self.read("cluster.yaml").replace("general", "General"))
        self.settings(clusters=[{"name": "a"}, {"name": "b", "snapshot": "gpu.yaml"}])
        self.write("shared.yaml", in_pool("General"))
        self.write("apps.yaml", *(application(name, name, helm={"valueFiles": ["/shared.yaml"]}) for name in "ab"))
        finding, = self.lint("--fix")["findings"]
        self.assertEqual(finding["fix"]["whyManual"], "it would also change Deployment `default/b`")
        self.assertIn("General", self.read("shared.yaml"))

    def test_a_fix_that_the_chart_would_ignore_is_not_made(self):
        self.write("chart/templates/web.yaml",
                   self.read("chart/templates/web.yaml").replace(".Values.tolerations", ".Values.other.x"))
        self.write("values.yaml", {**in_pool("batch"), "other": {}})
        self.write("apps.yaml", application("web", helm={"valueFiles": ["/values.yaml"]}))
        self.assertEqual(self.schedlint("lint", "--unsafe-fixes").returncode, 1)
        self.assertNotIn("tolerations", self.read("values.yaml"))
