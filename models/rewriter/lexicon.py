"""The word lists behind the rules and the licensed edits."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What each pronoun may become. The rules take the first; GPT-2 may take any.
SINGULAR = {
    "he": ("I",),
    "him": ("me", "myself"),
    "his": ("my", "mine"),
    "himself": ("myself",),
    "she": ("I",),
    "her": ("my", "me", "myself"),
    "hers": ("mine",),
    "herself": ("myself",),
    "they": ("I",),
    "them": ("me",),
    "their": ("my",),
    "theirs": ("mine",),
    "themselves": ("myself",),
    "themself": ("myself",),
    "it": ("I", "me"),
    "its": ("my", "mine"),
    "itself": ("myself",),
}
PLURAL = {"they": "we", "them": "us", "their": "our", "theirs": "ours", "themselves": "ourselves"}

DETERMINERS = _words("a an the his her its their my our your these those every another")
PREPOSITIONS = _words("""
    about above across against along alongside among around at behind below beneath beside between
    beyond by despite during for from in including inside into like near of off on onto opposite
    outside over past through throughout to toward towards under unlike up upon via with within
    without
""")
# Words after which a name or "it" is the subject of a new clause.
CLAUSE_OPENERS = _words("""
    after although and as because before but how however if nor now once or since so than that then
    though today unless until what when whenever where whereas wherever whether which while who whom
    why yet
""")
AUXILIARIES = _words("""
    am are be been being can can't cannot could couldn't did didn't do does doesn't don't had hadn't
    has hasn't have haven't is isn't may might must shall should was wasn't were weren't will won't
    would wouldn't
""")
ADVERBS = _words("""
    again almost already also always even ever first just later longer never no not now often once
    seldom sometimes soon still then too twice
""")
FUNCTION_WORDS = (
    DETERMINERS | PREPOSITIONS | CLAUSE_OPENERS | AUXILIARIES | ADVERBS | SINGULAR.keys()
) - {"first"} | _words("i me we us you this either neither other whose together")

COMMON_VERBS = _words("""
    admire adore appear ask attend avoid bake become begin believe belong bring build buy call carry
    claim collect come consider contain continue cook credit describe dislike do donate draw drink
    drive earn eat enjoy fear feel find fly follow get give go grow hate have hear help hold hope
    insist keep know lead learn leave let like listen live lose love make meet need own pay perform
    play practise prefer read receive refuse remain remember ride run say see sell send serve sing
    sit sleep speak spend stand start stay support swim take talk teach tell think travel try use
    visit wake want watch wear weigh win write
""")
IRREGULAR_PASTS = _words("""
    ate became began blew bought broke brought built came caught chose cut drank drew drove fell
    felt flew forgot fought found gave got grew heard held hid hit kept knew led left lost made met
    paid put quit ran rode rose sang sank sat saw sent set shot slept sold spent spoke stole stood
    struck swam taught thought threw told took went woke won wore wrote
""")
# With no object after them these are passive: "Raised in Lagos".
NEED_AN_OBJECT = _words("""
    adopted appointed arrested baptised baptized based built buried created described designed
    discovered educated elected founded inducted injured inspired invented killed launched located
    made named nominated raised ranked regarded released sentenced
""")
AFTER_IS_OR_HAS = (DETERMINERS | PREPOSITIONS | IRREGULAR_PASTS) | _words("""
    able afraid allergic as bad become famous fluent fond good great had happy proud quite rather so
    very
""")
REPORTING_VERBS = _words("""
    acknowledge acknowledged acknowledges admit admits admitted confess confessed confesses
    confirmed disclose disclosed discloses explain explained explains mention mentioned mentions
    noted notes recalled recalls reveal revealed reveals said say says shared state stated states
""")

HONORIFICS = _words("""
    admiral baron baroness brother capt captain chief col colonel count countess dame doctor dr
    duchess duke earl emperor empress father gen general imam judge king lady lord lt madam madame
    maestro master miss mlle mme monsieur mother mr mrs ms mx pharaoh pope president prince princess
    prof professor queen rabbi rev saint senator sgt sheikh sir sister st sultan tsar
""")
NAME_SUFFIXES = _words("jr sr ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi")
NAME_PARTICLES = _words(
    "al bin bint da das de del della den der di do dos du el ibn la le of ter the van von y"
)
ABBREVIATIONS = NAME_SUFFIXES & {"jr", "sr"} | _words(
    "capt col dr etc gen gov lt mlle mme mr mrs ms mt mx no prof rep rev sen sgt st vs"
)

# Nouns that can stand for a person or character, besides those with an ending of ROLE_ENDINGS.
ROLES = (
    _words("""
    abbot academic ace acrobat alien android ape architect astronaut athlete bachelor bard bear
    beauty bird bishop blonde boss boy bride bull captain cat celebrity champ champion chef child
    cleric coach collie comic cow creature critic cyborg democrat demon detective diplomat diva dj
    dog dolphin donkey dragon dwarf eagle elephant elf emir expert fairy fan favorite favourite
    forward fox friar frog genius ghost girl goalie goat goblin god gorilla graduate guard guide
    guru gymnast heartthrob heir hen hermit hero heroine horse host hound icon idol international
    jockey khan knight lad laureate legend lion machine mafioso mage magistrate magnate mare
    matriarch mayor mc mechanic medic mezzo model mogul mom monarch monk mouse mum mystic native
    nomad nominee novice nun nurse octopus outlaw owl panda parrot patriarch penguin personality
    phenomenon pig pigeon pilot pirate poet polymath pontiff pony priest pro prodigy prophet pundit
    puppy rabbit rat rebel recluse redhead regular renegade robot rogue rookie sage samurai scholar
    scout scribe sensation shah sheriff slave sleuth soprano spirit spy stallion stand-up star
    starlet surgeon tabby teen thief titan tortoise troll turtle tycoon undergraduate vampire
    vigilante villain virtuoso whale widow witch wizard wolf youth
""")
    | HONORIFICS
)
ROLE_ENDINGS = (
    *("er", "or", "ist", "an", "ess", "ant", "ent", "eur", "aire", "ese", "ish", "ary", "ive"),
    *(
        "ee",
        "star",
        "smith",
        "wright",
        "back",
        "weight",
        "person",
        "-old",
        "-born",
        "crat",
        "boy",
        "girl",
    ),
)
GROUPS = _words("""
    band brothers co-founders co-stars collaborators colleagues couple cousins crew duo family four
    friends group lovers men newlyweds opponents pair partners rivals siblings sisters spouses team
    teammates three trio twins two women
""")
# Nouns that give away the gender of a persona who is one, or is married to one.
GENDERED_NOUNS = _words("""
    actor boy boyhood dad emperor father fiancée girlfriend guy husband king lord man men mr prince
    sir son uncle wife
""")
NUMBERS = _words("one two three four five six seven eight nine ten eleven twelve")
# Relatives who share a persona's pronouns.
RELATIVES = {
    "he": _words("brother father grandfather grandson husband nephew son stepfather uncle"),
    "she": _words("aunt daughter granddaughter grandmother mother niece sister stepmother wife"),
}
