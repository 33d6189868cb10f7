#include "config.h"

#include "io/gn-inflate.h"

#define CHUNK_SIZE (64 * 1024)

gboolean
gn_inflate (GZlibCompressorFormat format, const guint8 *data, gsize size, gsize limit, GString *out)
{
  g_autoptr (GZlibDecompressor) zlib = g_zlib_decompressor_new (format);
  GConverterResult result = G_CONVERTER_CONVERTED;
  char chunk[CHUNK_SIZE];

  while (result == G_CONVERTER_CONVERTED)
    {
      gsize n_in = 0, n_out = 0;

      result = g_converter_convert (G_CONVERTER (zlib), data, size, chunk, sizeof chunk,
                                    G_CONVERTER_INPUT_AT_END, &n_in, &n_out, NULL);
      if (out->len + n_out > limit)
        return FALSE;
      g_string_append_len (out, chunk, (gssize) n_out);
      data += n_in;
      size -= n_in;
    }
  return result == G_CONVERTER_FINISHED;
}
