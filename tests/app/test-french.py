"""The real window in French: people read French, and programs the same bytes as ever."""

import sys

from driver import EXAMPLES, SOURCE_DIR, WindowTest, cli, main, pdf_text

sys.path.append(str(SOURCE_DIR / "tests" / "shipped"))
from shipped import in_french  # noqa: E402


class FrenchTest(WindowTest):
    def save(self, app, title, name):
        app.choose_path(title, self.folder / name)
        app.wait((self.folder / name).exists, name)
        return self.folder / name

    def test_window_figure_and_table(self):
        profile = EXAMPLES / "bigdft-scaling" / "time-8.yaml"
        app = self.start(profile, env=in_french(self.folder))
        app.find("Afficher les exécutions")
        app.show_view("summary")
        app.find_text("Les appels les plus lourds mènent à optimize_orbitals")

        app.key("ctrl+shift+e")
        table = self.save(app, "Exporter le tableau", "findings.csv").read_text()
        self.assertEqual(table, cli("summary", profile, "--format", "csv"))

        app.show_view("imbalance")
        app.find_text("Graphique\N{NO-BREAK SPACE}: ")
        app.key("ctrl+e")
        app.focus("Exporter la figure")
        app.key("alt+e")
        self.assertIn("Hôte · rang", pdf_text(self.save(app, "Enregistrer la figure", "a.pdf")))


if __name__ == "__main__":
    main()
