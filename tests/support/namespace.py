"""A network of a test's own, on Linux, from which nothing else can be reached."""

UNSHARE = ["unshare", "--map-root-user", "--net"]


def adapter(name, address, *, route=None, carrier=True):
    """Shell lines that add an adapter. `route` is the metric of its default route."""
    lines = [
        f"ip link add name {name} type veth peer name {name}x",
        f"ip address add {address}/24 dev {name}",
        f"ip link set dev {name} up",
    ]
    if carrier:
        lines.append(f"ip link set dev {name}x up")
        # The kernel takes up to a second to notice.
        lines.append(f"until ip link show dev {name} | grep -q 'state UP'; do sleep 0.05; done")
    if route is not None:
        router = address.rpartition(".")[0] + ".254"
        lines.append(f"ip route add default via {router} dev {name} metric {route}")
    return lines


def inside(lines, *command):
    """The command line that runs `command` in a new network that `lines` set up."""
    script = ['PATH="$PATH:/usr/sbin:/sbin"', "ip link set dev lo up", *lines, 'exec "$@"']
    return [*UNSHARE, "sh", "-ec", "\n".join(script), "sh", *command]
