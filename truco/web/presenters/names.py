            self._spoken.append(name)
            self._written.append(f"<bdi>{escape(name)}</bdi>")
            self._initials.append("&#9733;" if seat == own else escape(name[0]))

    def of_seat(self, seat: Seat, html: str) -> str:
        """For markup that names no other seat."""
        named = html.replace(NAMES[seat], self._written[seat])
        return named.replace(INITIALS[seat], self._initials[seat])

    def in_markup(self, html: str) -> str:
        return _filled(html, self._written)

    def in_speech(self, text: str) -> str:
        return _filled(text, self._spoken)


def _filled(text: str, names: list[str]) -> str:
    for marker, name in zip(NAMES, names, strict=False):
        if marker in text:
            text = text.replace(marker, name)
    return text
