"""Faults in what is rendered from: values, patches and templates. None of them needs a cluster."""

from gitops import TEMPLATE, GitOps, flux_kustomization, helm_release
from harness import ROOT, checked, deployment, node

PATCH = "- {op: replace, path: /spec/replicas, value: 2}"


class Inputs(GitOps):
    def rules(self, *arguments):
        return [one["rule"] for one in self.lint(*arguments)["findings"]]


class Values(Inputs):
    def setUp(self):
        super().setUp()
        self.bootstrap()

    def test_a_near_miss_is_a_warning_with_a_fix(self):
        self.write("apps/web.yaml", helm_release("web", values={"nodeselector": {"pool": "general"}, "replicsa": 2}))
        self.assertEqual(self.blamed(), [("warning", "apps/web.yaml", "nodeselector:"),
                                         ("warning", "apps/web.yaml", "replicsa: 2")])
        checked(self.schedlint("lint", "--fix"))
        self.assertIn("nodeSelector:", self.read("apps/web.yaml"))
        self.assertEqual(self.rules(), [])

    def test_no_fix_is_offered_that_would_strand_the_pods(self):
        self.write("apps/web.yaml", helm_release("web", values={"nodeselector": {"pool": "none"}}))
        finding, = self.lint()["findings"]
        self.assertEqual((finding["severity"], finding["fix"]), ("warning", None))

    def test_a_like_key_that_the_chart_reads_by_another_way_is_left_alone(self):
        self.write("chart/templates/web.yaml", TEMPLATE.replace("image: app", 'image: {{ index .Values "replica" }}'))
        self.write("apps/web.yaml", helm_release("web", values={"replica": "app"}))
        self.assertEqual(self.rules(), [])

    def test_a_missing_storage_class_names_the_value_to_set(self):
        kinds = ["Node", "StorageClass", "PersistentVolume", "PersistentVolumeClaim"]
        self.write("cluster.yaml", {"schedlint": {"version": 1, "kinds": kinds}, "apiVersion": "v1", "kind": "List",
                                    "items": [node("a")]})
        self.write("chart/templates/web.yaml", TEMPLATE + """\
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: {{ .Values.disk.storageClass }}
""")
        self.write("apps/web.yaml", helm_release("web", values={"disk": {"storageClass": "gone"}}))
        self.assertEqual([one[1:] for one in self.blamed()], [("apps/web.yaml", "storageClass: gone")])
        self.assertIn("`disk.storageClass`", self.lint()["findings"][0]["help"])


class Patches(Inputs):
    def overlay(self, target, **more):
        self.write("base/kustomization.yaml", {"resources": ["web.yaml"], "namePrefix": "shop-"})
        self.write("base/web.yaml", deployment("storefront") | {"metadata": {"name": "storefront", "labels": {"tier": "web"}}})
        self.write("prod/kustomization.yaml", {"resources": ["../base"], "patches": [{"target": target, "patch": PATCH}], **more})
        return self.blamed("prod")

    def test_the_wrong_part_of_a_target_is_marked(self):
        for target, line in (({"kind": "Deployment", "name": "store-front"}, "name: store-front"),
                             ({"kind": "StatefulSet", "name": "storefront"}, "kind: StatefulSet"),
                             ({"kind": "Deployment", "labelSelector": "tier=api"}, "labelSelector: tier=api"),
                             ({"kind": "Deployments"}, "kind: Deployments")):
            self.assertEqual(self.overlay(target), [("warning", "prod/kustomization.yaml", line)])
        self.assertEqual(self.overlay({"namespace": "prod"}, namespace="prod")[0][2], "namespace: prod")
        self.overlay({"kind": "Deployments"})
        checked(self.schedlint("lint", "prod", "--unsafe-fixes"))
        self.assertEqual(self.lint("prod")["workloads"][0]["replicas"], 2)

    def test_a_target_that_matches_by_any_of_kustomizes_ways_is_left_alone(self):
        for target in ({"name": "shop-storefront"}, {"name": "store.*"}, {"labelSelector": "tier in (web,api)"},
                       {"kind": "Deployment|StatefulSet"}, {"kind": "CronJob"}):
            self.assertEqual(self.overlay(target, nameSuffix="-1"), [], target)

    def test_a_flux_patch_is_checked_too(self):
        self.write("clusters/prod/flux-system/sync.yaml", flux_kustomization("flux-system", "./clusters/prod"))
        self.write("clusters/prod/apps.yaml",
                   flux_kustomization("apps", "./apps", patches=[{"target": {"name": "wbe"}, "patch": PATCH}]))
        self.write("apps/web.yaml", deployment("web"))
        self.assertEqual(self.blamed(), [("warning", "clusters/prod/apps.yaml", "name: wbe")])

    def test_the_manuals_example(self):
        self.write("base.yaml", deployment("storefront"))
        for name, rules in (("fires", ["unmatched-patch"]), ("silent", [])):
            self.write("kustomization.yaml", (ROOT / f"tests/rules/unmatched-patch/{name}-example.yaml").read_text())
            self.assertEqual(self.rules("."), rules)


class ChartAuthors(Inputs):
    def setUp(self):
        super().setUp()
        self.write("chart/values.yaml", {"replicas": 1, "priority": "", "password": "", "tolerations": []})

    def test_the_manuals_example_of_a_value_that_is_not_passed_on(self):
        for name, rules in (("fires", ["unpassed-value"]), ("silent", [])):
            self.write("chart/templates/job.yaml", (ROOT / f"tests/rules/unpassed-value/{name}-example.yaml").read_text())
            self.assertEqual((self.rules(), self.rules("chart")), (rules, rules))
            self.assertEqual(self.rules("chart", "--set", "replicas=2"), [])

    def test_test_values_are_not_judged_against_the_cluster(self):
        self.write("chart/ci/kind-values.yaml", {"nodeSelector": {"pool": "kind"}})
        self.assertEqual((self.rules(), self.verdicts()), ([], {"web": "fits"}))
        self.write("chart/ci/kind-values.yaml", {"tolerations": [{"key": "a", "operator": "exists"}]})
        self.assertEqual(self.blamed(), [("warning", "chart/ci/kind-values.yaml", "operator: exists")])

    def test_a_template_that_a_value_would_break_is_found(self):
        self.write("chart/values.yaml", self.read("chart/values.yaml") + "nodeSelector: {}\n")
        for key, wrong, rule in (("nodeSelector", "nindent 6", "unknown-field"), ("tolerations", "indent 8", "unpassed-value")):
            start = key + ": {{- toYaml . | "
            self.write("chart/templates/web.yaml", TEMPLATE.replace(start + "nindent 8", start + wrong))
            self.assertEqual([(one["severity"], one["rule"], one["file"]) for one in self.lint()["findings"]],
                             [("warning", rule, "chart/templates/web.yaml")])

    def test_so_is_one_that_only_two_values_together_break(self):
        self.write("chart/values.yaml", self.read("chart/values.yaml") + "nodeSelector: {}\n")
        start = TEMPLATE.index("      {{- with .Values.nodeSelector")
        placing = TEMPLATE[start:TEMPLATE.index("      priorityClassName")]
        self.write("chart/templates/web.yaml", TEMPLATE.replace(placing, "") +
                   placing.replace("  nodeSelector:", "nodeSelector:"))
        self.assertIn("once a user sets `tolerations` and `nodeSelector`", self.lint()["findings"][0]["message"])

    def test_a_value_that_is_passed_on_only_sometimes_is_left_alone(self):
        self.write("chart/templates/web.yaml", TEMPLATE.replace("with .Values.tolerations", "with and false .Values.tolerations"))
        self.assertEqual(self.rules(), [])
