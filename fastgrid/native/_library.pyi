checked: bool
cpu: str
digest: str
entries: dict[str, int]
sources: str
