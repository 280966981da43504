using System;
using System.IO;
using System.Text;

namespace QuarryMaps
{
    public sealed partial class FileData
    {
        /// <summary>Returns the file's bytes, whether it came as text or not.</summary>
        public byte[] GetContent() => Bytes ?? Encoding.UTF8.GetBytes(Text ?? "");

        /// <summary>Writes the file under its name, in place of any that is there, and returns its path.</summary>
        public string Write(string folder = ".")
        {
            if (Name == null || (Text == null && Bytes == null))
            {
                throw new InvalidOperationException("Only a file with a name and a content can be written.");
            }
            string path = Path.GetFullPath(Path.Combine(folder, Name));
            Directory.CreateDirectory(Path.GetDirectoryName(path));
            File.WriteAllBytes(path, GetContent());
            return path;
        }
    }
}
