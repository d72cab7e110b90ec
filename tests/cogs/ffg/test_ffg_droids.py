"""What an FFG droid cannot do."""


async def test_a_droid_cannot_use_the_force(table):
    await table("/table setup rules:ffg", "ana: /character new-ffg name:Bolt species:droid stats:force rating 1")
    await table.refuses("ana: /force power:Move", "no droid can use the Force")
    await table("ana: /character set stats:droid 0", "ana: /force power:Move")
