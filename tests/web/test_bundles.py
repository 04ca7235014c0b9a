"""What is left of the styles and scripts once they are joined."""

from truco.web.bundles import bundle


def test_comments_and_indentation_go_and_all_else_stays(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    (folder := tmp_path / "js" / "sample").mkdir(parents=True)
    (folder / "a.js").write_text('/**\n * One.\n */\n{\n  // Two.\n  go("ws://x/*");\n}\n')
    (folder / "b.js").write_text("/* Three. */ a = b\n  * c;\n")
    assert bundle("js", "sample").content == b'{\ngo("ws://x/*");\n}\n\na = b\n* c;\n'
