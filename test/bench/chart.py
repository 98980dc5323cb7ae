"""Draw speeds as an SVG of bars that start from gc's, on a scale of ratios."""
import math
import statistics

ROW, LABELS, DOUBLING, MARGIN = 20, 150, 130, 50
# These read on a light page and on a dark one.
TEXT, FASTER, SLOWER, MEAN = "#7d8590", "#2f81f7", "#db6d28", "#8957e5"


def draw_chart(speeds: dict[str, float]) -> str:
    bars = [(name, speed, FASTER if speed >= 1 else SLOWER) for name, speed
            in sorted(speeds.items(), key=lambda item: -item[1])]
    bars.append(
        ("geometric mean", statistics.geometric_mean(speeds.values()), MEAN))
    lowest = math.floor(math.log2(min(1, *speeds.values())))
    highest = math.ceil(math.log2(max(2, *speeds.values())))

    def x_of(speed: float) -> int:
        return round(LABELS + (math.log2(speed) - lowest) * DOUBLING)

    bottom = ROW * len(bars)
    parts = []
    for tick in (2.0 ** power for power in range(lowest, highest + 1)):
        parts += [
            f'<path d="M{x_of(tick)} 0v{bottom}" stroke="{TEXT}" '
            'opacity=".4"/>',
            f'<text x="{x_of(tick)}" y="{bottom + 15}" text-anchor="middle">'
            f'{"gc" if tick == 1 else f"{tick:g}x"}</text>']
    for row, (name, speed, colour) in enumerate(bars):
        left, right = sorted([x_of(1), x_of(speed)])
        y = ROW * row
        parts += [
            f'<text x="{LABELS - 8}" y="{y + 14}" text-anchor="end">'
            f'{name}</text>',
            f'<rect x="{left}" y="{y + 3}" width="{right - left}" '
            f'height="{ROW - 6}" fill="{colour}"/>',
            f'<text x="{right + 5}" y="{y + 14}">{speed:.2f}x</text>']
    return "\n".join([
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{x_of(2 ** highest) + MARGIN}" height="{bottom + ROW}" '
        f'font-family="sans-serif" font-size="12" fill="{TEXT}">',
        "<title>Speed of each program, as a multiple of gc's</title>",
        *parts, "</svg>\n"])
