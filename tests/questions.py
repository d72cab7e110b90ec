"""Playing a line that the bot answers with a question."""


async def asks(table, line, question, *phrases):
    """Play a line that must be answered privately under this title, in these words, with nothing changed."""
    before = table.dump()
    answer = await table.attempt(line)
    assert (answer.private, answer.title) == (True, question), answer
    assert all(phrase in answer for phrase in phrases), answer.text
    assert table.dump() == before
    return answer
