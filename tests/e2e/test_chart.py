"""What the chart renders."""

import tempfile
import unittest
from pathlib import Path

import yaml
from harness import CHART, checked, run


def render(*settings):
    return checked(run("helm", "template", "schedlint", CHART, *(f"--set={one}" for one in settings)))


def by_kind(text):
    return {document["kind"]: document for document in yaml.safe_load_all(text) if document}


class Chart(unittest.TestCase):
    def test_two_renders_are_the_same(self):
        self.assertEqual(render(), render())

    def test_helm_finds_nothing_to_warn_of(self):
        checked(run("helm", "lint", "--strict", CHART))

    def test_a_wrong_value_is_refused(self):
        for setting in ("mode=deny", "replica=3", "policy.nodePool=1", "certificate.source=existing", "hostNetwork=true"):
            self.assertNotEqual(run("helm", "template", CHART, f"--set={setting}").returncode, 0, setting)

    def test_cert_manager_fills_the_secret_that_is_mounted(self):
        objects = by_kind(render("certificate.source=cert-manager", "serviceMonitor.enabled=true"))
        volume = objects["Deployment"]["spec"]["template"]["spec"]["volumes"][-1]
        self.assertEqual(volume["secret"]["secretName"], objects["Certificate"]["spec"]["secretName"])
        self.assertEqual(objects["Certificate"]["spec"]["dnsNames"], ["schedlint.default.svc"])
        self.assertEqual({"Secret", "ServiceMonitor"} & objects.keys(), {"ServiceMonitor"})
        self.assertEqual([rule["resources"] for rule in objects["Role"]["rules"]], [["configmaps"]])

    def test_the_webhook_takes_annotations_and_keeps_aks_from_editing_it(self):
        hook = by_kind(render("webhook.annotations.team=platform"))["ValidatingWebhookConfiguration"]
        self.assertEqual(hook["metadata"]["annotations"], {"admissions.enforcer/disabled": "true", "team": "platform"})

    def test_the_alerts_fire_on_the_audits_metrics(self):
        rules = by_kind(render("prometheusRule.enabled=true"))["PrometheusRule"]["spec"]
        labels = {"namespace": "shop", "kind": "Deployment", "name": "api", "rule": "no-matching-node"}
        series = ",".join(f'{key}="{value}"' for key, value in {**labels, "when": "now"}.items())
        alert = {"exp_labels": {**labels, "severity": "warning"}, "exp_annotations": {
            "summary": "Deployment shop/api has pods that get no node.",
            "description": "The rule is no-matching-node. `schedlint explain --live` says what is in the way."}}
        test = {"interval": "1m", "input_series": [{"series": f"schedlint_audit_failing_workload{{{series}}}", "values": "1x90"}],
                "alert_rule_test": [{"eval_time": "80m", "alertname": "SchedlintWorkloadGetsNoNode", "exp_alerts": [alert]},
                                    {"eval_time": "80m", "alertname": "SchedlintWorkloadCannotReturn", "exp_alerts": []}]}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "rules.yaml").write_text(yaml.safe_dump(rules))
            Path(folder, "test.yaml").write_text(yaml.safe_dump({"rule_files": ["rules.yaml"], "tests": [test]}))
            checked(run("promtool", "test", "rules", f"{folder}/test.yaml"))

    def test_an_existing_secret_brings_its_authority(self):
        objects = by_kind(render("certificate.source=existing", "certificate.secretName=mine", "certificate.caBundle=PEM"))
        self.assertEqual(objects["ValidatingWebhookConfiguration"]["webhooks"][0]["clientConfig"]["caBundle"], "UEVN")
