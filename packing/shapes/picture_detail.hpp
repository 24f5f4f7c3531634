#pragma once

#include "packing/files/grey_picture.hpp"

namespace orbfill {

/// A smaller picture of the same shape: black at the strongest edges and textures, and white where all is plain for a
/// twentieth of the picture's length around. Edges are judged against the picture's own, so a soft photo works too.
GreyPicture detailOf(const GreyPicture& picture);

} // namespace orbfill
