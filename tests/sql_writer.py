"""A slow and obvious imitation of mysqldump."""

ESCAPES = {
    b"\\": b"\\",
    b"'": b"'",
    b'"': b'"',
    b"\0": b"0",
    b"\n": b"n",
    b"\r": b"r",
    b"\x1a": b"Z",
}


def literal(value):
    if isinstance(value, tuple):
        return b"(" + b",".join(map(literal, value)) + b")"
    if isinstance(value, str):
        value = value.encode()
    if isinstance(value, bytes):
        for byte, letter in ESCAPES.items():
            value = value.replace(byte, b"\\" + letter)
        return b"'" + value + b"'"
    return b"NULL" if value is None else repr(value).encode()


def dump_text(table, columns, rows, per_statement=3, row_break=b"", database="testwiki"):
    lines = [
        "-- MariaDB dump 10.19",
        f"-- Host: localhost    Database: {database}",
        f"CREATE TABLE `{table}` (",
        *(f"  `{column}` blob," for column in columns),
        f"  PRIMARY KEY (`{columns[0]}`)",
        ") ENGINE=InnoDB;",
        f"/*!40000 ALTER TABLE `{table}` DISABLE KEYS */;\n",
    ]
    text = "\n".join(lines).encode()
    for start in range(0, len(rows), per_statement):
        values = b",".join(row_break + literal(row) for row in rows[start : start + per_statement])
        text += f"INSERT INTO `{table}` VALUES ".encode() + values + b";\n"
    return text + b"\n-- Dump completed on 2027-01-03  4:28:10\n"
