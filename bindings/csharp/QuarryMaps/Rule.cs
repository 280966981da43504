namespace QuarryMaps
{
    public sealed partial class Rule
    {
        /// <summary>Lets a name such as "walk" stand for that rule with no settings.</summary>
        public static implicit operator Rule(string kind) => new Rule(kind);
    }
}
