static class Game
{
    static long state = 2026;

    static int Roll(int sides)
    {
        state = state * 48271 % 2147483647;
        return (int)(state * sides / 2147483647);
    }

    static void Main()
    {
        for (int game = 0; game < 100; game++)
        {
            var dealer = new PieceDealer(Roll);
            string pieces = "";
            for (int dealt = 0; dealt < 200; dealt++) pieces += dealer.Next() + " ";
            System.Console.WriteLine(pieces);
        }
    }
}
