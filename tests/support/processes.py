import subprocess


def processes():
    """Id -> parent's id and command, without the dead."""
    lines = subprocess.check_output(
        ["ps", "-A", "-ww", "-o", "pid=,ppid=,stat=,args="], text=True
    ).splitlines()
    rows = (line.split(None, 3) for line in lines)
    return {int(pid): (int(parent), command) for pid, parent, state, command in rows if state[0] != "Z"}


def descendants(pid, running=None):
    running = running or processes()
    children = {child: command for child, (parent, command) in running.items() if parent == pid}
    return children | {
        key: command for child in children for key, command in descendants(child, running).items()
    }
