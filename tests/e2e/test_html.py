"""The HTML report, in a real browser."""

import json

from harness import BINARY, ROOT, deployment, node
from workspace import Workspace

from browser import Browser  # harness puts its folder on the path

ZONE = "topology.kubernetes.io/zone"


class HtmlReport(Workspace):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def show(self, *arguments, **screen):
        page = self.folder / "report.html"
        self.call(BINARY, *arguments, f"--output=html={page}")
        self.browser.open(page, **screen)
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual([one["request"]["url"] for one in self.browser.seen("Network.requestWillBeSent")], [page.as_uri()])

    def show_examples(self, **screen):
        self.show("lint", "--snapshot", ROOT / "examples/cluster.yaml", ROOT / "examples/broken", **screen)

    def visible(self, selector):
        return self.browser.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                                     ".filter(one => one.checkVisibility()).map(one => one.textContent)")

    def filter(self, field, value):
        self.browser.evaluate(f"(form => {{ form.elements.{field}.value = {json.dumps(value)}; "
                              "form.dispatchEvent(new Event('input')) })(document.forms[0])")

    def test_it_has_findings_with_source_and_fix_a_map_and_the_room(self):
        self.show_examples()
        self.assertEqual(self.visible("h1"), ["schedlint: Rejected"])
        self.assertIn("5", self.visible("mark"))
        self.assertTrue(self.visible("ins"))
        self.assertEqual(len(self.visible(".zone h4")), 3)
        self.assertEqual(len(self.visible(".cells .cell")), 6)
        self.assertIn("Room by pool", self.visible("h2"))

    def test_the_filter_narrows_every_list(self):
        self.show_examples()
        everything = len(self.visible("article"))
        self.filter("words", "SHOP/api")
        self.assertEqual((len(self.visible("article")), len(self.visible("details"))), (1, 1))
        self.filter("words", "")
        self.assertEqual(len(self.visible("article")), everything)

    def test_it_fits_a_phone_and_follows_dark_mode(self):
        self.show_examples(width=360, scheme="dark")
        self.assertEqual(self.browser.evaluate("document.documentElement.scrollWidth"), 360)
        self.assertEqual(self.browser.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(20, 23, 28)")

    def test_each_reason_has_a_sign_of_its_own(self):
        self.show_examples()
        signs = self.visible(".legend .cell")
        self.assertGreater(len(signs), 2)
        self.assertEqual(len(signs), len(set(signs)))

    def test_users_text_stays_text(self):
        markup = '</script><img src=x onerror="document.title=1">'
        self.write("cluster.yaml", node("a", **{ZONE: markup, "pool": markup}))
        self.write("<b>.yaml", deployment("web", nodeSelector={"pool": "none"}), deployment("odd", priorityClassName=markup))
        self.show("lint", "--snapshot", "cluster.yaml", "<b>.yaml")
        self.browser.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        self.assertIn(markup, self.visible(".zone h4"))
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('img, .place b').length"), 0)

    def test_a_large_cluster_lays_out_one_page_and_one_map(self):
        nodes = [node(f"n{index}", **{ZONE: "abc"[index % 3]}) for index in range(5000)]
        self.write("cluster.json", json.dumps({"apiVersion": "v1", "kind": "List", "items": nodes}))
        self.write("apps.yaml", *(deployment(f"app-{index}") for index in range(150)))
        self.show("lint", "--snapshot", "cluster.json", "apps.yaml")
        self.assertEqual(len(self.visible("details")), 100)
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('.cells .cell').length"), 5000)
        self.browser.evaluate("document.querySelector('button:not([hidden])').click()")
        self.assertEqual(len(self.visible("details")), 150)

    def test_it_has_the_survival_table(self):
        self.show("audit", "--snapshot", ROOT / "tests/trials/changes/zone-drain-with-hard-spread/snapshot.json",
                  "--survive", ZONE)
        self.assertIn("4!", self.visible("td"))
