"""The HTML report, in a real browser, against the JSON report of the same run."""

import json
import sys
import tempfile

from harness import BINARY, ROOT, checked, deployment, node, run
from workspace import Workspace

from browser import Browser  # harness puts its folder on the path

ZONE = "topology.kubernetes.io/zone"


class Page(Workspace):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def show(self, *arguments, **screen):
        page = self.folder / "report.html"
        report = json.loads(self.call(BINARY, *arguments, f"--output=html={page}", "--output=json").stdout)
        self.browser.open(page, **screen)
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual([one["request"]["url"] for one in self.browser.seen("Network.requestWillBeSent")], [page.as_uri()])
        self.assertEqual(json.loads(self.browser.evaluate("document.getElementById('report').textContent")), report)
        return report

    def texts(self, selector, test="true"):
        return self.browser.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                                     f".filter(one => {test}).map(one => one.textContent)")

    def visible(self, selector):
        return self.texts(selector, "one.checkVisibility()")

    def filter(self, field, value):
        self.browser.evaluate(f"(form => {{ form.elements.{field}.value = {json.dumps(value)}; "
                              "form.dispatchEvent(new Event('input')) })(document.forms[0])")

    def click(self, selector):
        self.browser.evaluate(f"document.querySelector({json.dumps(selector)}).click()")


class Examples(Page):
    def show_examples(self, **screen):
        return self.show("lint", "--snapshot", ROOT / "examples/cluster.yaml", ROOT / "examples/broken", **screen)

    def test_it_has_findings_with_source_and_fix_a_map_and_the_room(self):
        self.show_examples()
        self.assertEqual(self.visible("h1"), ["Rejected"])
        self.assertIn("5", self.visible("mark"))
        self.assertTrue(self.visible("ins"))
        self.assertIn("unsafe", self.visible(".badge"))
        self.assertEqual(len(self.visible(".zone h4")), 3)
        self.assertEqual(len(self.visible(".cells .cell")), 6)
        self.assertIn("Room by pool, before this deploy", self.visible("h3"))

    def test_the_filter_narrows_every_list_and_outlasts_a_reload(self):
        self.show_examples()
        everything = len(self.visible("article"))
        self.filter("words", "deployment/SHOP/api")
        self.browser.reload()
        self.assertEqual((len(self.visible("article")), len(self.visible(".workload"))), (1, 1))
        self.assertEqual(self.visible("output"), ["2 matches"])
        self.filter("words", "")
        self.assertEqual(len(self.visible("article")), everything)

    def test_it_fits_a_phone_and_follows_dark_mode(self):
        self.show_examples(width=360, scheme="dark")
        self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 360)
        self.assertEqual(self.texts("mark", "one.getBoundingClientRect().right > 360"), [])
        self.assertEqual(self.browser.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(20, 23, 28)")

    def test_each_reason_has_a_sign_of_its_own_and_the_keys_reach_each_node(self):
        self.show_examples()
        signs = self.visible(".legend .cell")
        self.assertGreater(len(signs), 2)
        self.assertEqual(len(signs), len(set(signs)))
        self.browser.evaluate("document.querySelector('.workload[open] summary').focus()")
        named = set()
        for key in ("Tab", *["ArrowRight"] * 5):
            self.browser.press(key)
            named |= set(self.visible(".chosen"))
        self.assertEqual(len(named), 6)
        self.assertIn("untolerated taint nvidia.com/gpu", " ".join(named))

    def test_users_text_stays_text(self):
        markup = '</script><img src=x onerror="document.title=1">'
        self.write("cluster.yaml", node("a", **{ZONE: markup, "pool": markup}))
        self.write("<b>.yaml", deployment("web", nodeSelector={"pool": "none"}), deployment("odd", priorityClassName=markup))
        self.show("lint", "--snapshot", "cluster.yaml", "<b>.yaml")
        self.browser.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        self.assertEqual(self.visible(".zone h4"), [markup])  # The refused workload has no map.
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('img, .place b').length"), 0)

    def test_the_header_keeps_what_set_gives_to_itself(self):
        self.show("lint", ROOT / "examples/gitops/charts/storefront", "--set", "token=hunter2", "--set=key=hunter2")
        self.assertIn("--set token=... --set=key=...", self.visible("header code")[0])
        self.assertNotIn("hunter2", (self.folder / "report.html").read_text())

    def test_a_large_cluster_lays_out_one_page_and_one_map(self):
        nodes = [node(f"n{index}", **{ZONE: "abc"[index % 3]}) for index in range(5000)]
        self.write("cluster.json", json.dumps({"apiVersion": "v1", "kind": "List", "items": nodes}))
        self.write("apps.yaml", *(deployment(f"app-{index}") for index in range(150)))
        self.show("lint", "--snapshot", "cluster.json", "apps.yaml")
        self.assertEqual(len(self.visible(".workload")), 50)
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('.cells .cell').length"), 5000)
        self.click("#workloads button")
        self.assertEqual(len(self.visible(".workload")), 150)


class BusyCluster(Page):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        checked(run(sys.executable, ROOT / "tests/oracle/lived_in_cluster.py", folder, "100", "11"))
        cls.audit = ("audit", "--snapshot", f"{folder}/snapshot.json")

    def test_the_text_of_its_audit_is_short_and_names_every_rule(self):
        text = self.call(BINARY, *self.audit).stdout
        self.assertLess(text.count("\n"), 120)
        for finding in json.loads(self.call(BINARY, *self.audit, "-o", "json").stdout)["findings"]:
            self.assertIn(f"{finding['severity']}[{finding['rule']}]", text)

    def test_the_overview_counts_every_finding_and_what_goes_down_comes_first(self):
        report = self.show(*self.audit, "--survive", ZONE)
        self.assertEqual(sum(map(int, self.visible("#causes strong"))), len(report["findings"]))
        shown = " ".join(self.texts(".finding > summary"))
        for finding in report["findings"]:
            self.assertIn(finding["message"].replace("`", ""), shown)
        down = {one["object"] for one in report["survival"][0]["workloads"]
                if any(loss["left"] == 0 for loss in one["losses"].values())}
        self.assertTrue(down)
        self.assertEqual(set(self.visible("#what-if td:first-child")[:len(down)]), {f"{name} goes down" for name in down})
        self.assertEqual(len(self.visible("#losses li")), 3)
        self.assertEqual(self.visible("#workloads .badge.fine")[:1], ["fits"])

    def test_a_drain_says_that_it_is_one_and_has_every_stall_and_move(self):
        plan, = self.show(*self.audit, "--without-nodes", f"{ZONE}=eu-1a", width=390)["plans"]
        self.assertIn(f"What-if, for the drain of {plan['nodes']} nodes", self.visible("h1")[0])
        self.assertEqual(sum(one.startswith("Stalls on") for one in self.visible("#what-if p")), len(plan["stalls"]))
        self.assertLessEqual({one["pod"] for one in plan["moves"]},
                             {one.split()[0] for one in self.texts("#what-if td:first-child")})
        self.assertEqual(self.texts("#what-if td", "one.getBoundingClientRect().right > 390"), [])

    def test_a_link_reveals_a_finding_that_the_filter_hides_and_leads_on_to_its_map(self):
        self.show(*self.audit)
        anchor = self.browser.evaluate("[...document.querySelector('article').querySelectorAll('.finding')].at(-1).id")
        self.filter("words", "nothing-has-this")
        self.browser.evaluate(f"location.hash = '{anchor}'")
        self.assertEqual(len(self.visible(f"#{anchor}[open] .place")), 1)
        self.click(f"#{anchor} a[href^='#workload']")
        self.assertEqual(len(self.visible(".workload:target .zone")), 3)
